"""What the analyze stage asks of the outside world."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from crosscheck.factcheck.analysis.contract import AnalysisResult
from crosscheck.factcheck.article.model import Article
from crosscheck.runtime.engines import Answer
from crosscheck.runtime.services import Services


class Analyst(Protocol):
    def analyse(self, article: Article, rejected: Sequence[str] = ()) -> Answer[AnalysisResult]:
        """Summarise and tabulate bias. `rejected` names what an earlier answer invented."""


@dataclass(frozen=True)
class AnalysisServices(Services):
    analyst: Analyst
    fetch: Callable[[str], Article]
