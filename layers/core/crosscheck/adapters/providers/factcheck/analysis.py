"""The summary and bias table of an article, or of its parts put together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from statistics import fmean
from typing import TypeVar

from pydantic import Field

from crosscheck.adapters.providers.blocks import block, rows, verbatim
from crosscheck.adapters.providers.caller import Caller
from crosscheck.adapters.providers.chat import ask
from crosscheck.adapters.providers.job import ParsedReply, middle
from crosscheck.adapters.providers.replies import outermost_object, validated
from crosscheck.adapters.providers.tasks import Task
from crosscheck.errors import EngineError
from crosscheck.factcheck.analysis.contract import AnalysisResult, Perspective
from crosscheck.record import Record, Share

T = TypeVar("T")

# Notes, six sentences, six rows of four cells and three perspectives.
REPLY_TOKENS = 1200
# Of an article that was analysed in parts. The prompt asks for six at most from each.
MOST_ROWS = 10
_COLUMNS = ("bias_claim_quote", "justify_bias_claim", "biases", "counterpoints")


class _SlantedQuote(Record):
    """A row of the bias table, in the order of `_COLUMNS`."""

    quote: str
    explanation: str
    bias: str
    counterpoint: str


class _Analysis(Record):
    """Models keep a row whole more easily than four lists in step, so code builds the lists."""

    summary: str
    bias_rows: tuple[_SlantedQuote, ...]
    sentimentScore: float = Field(strict=True)  # noqa: N815
    confidence: Share | None = None
    perspectives: tuple[Perspective, ...] | None = None


class _AnalysisReply(Record):
    step_by_step: tuple[str, ...]
    final_refined: _Analysis


def parse_analysis(reply: str) -> AnalysisResult:
    """Read the wrapper or a bare result, with bias rows or with the contract's four lists."""
    found = outermost_object(reply)
    result = found.get("final_refined", found)
    if isinstance(result, dict) and "bias_rows" in result:
        result = validated(_Analysis, result).model_dump(mode="json")
        for column, cell in zip(_COLUMNS, _SlantedQuote.model_fields, strict=True):
            result[column] = [row[cell] for row in result["bias_rows"]]
    return validated(AnalysisResult, result)


@dataclass(frozen=True)
class AnalysisJob:
    title: str
    text: str
    rejected: Sequence[str]
    task = Task.ANALYSIS
    reply = _AnalysisReply

    def data(self) -> str:
        headline = block("HEADLINE", self.title) if self.title else ""
        rejected = rows("REJECTED", self.rejected) if self.rejected else ""
        return headline + block("ARTICLE", self.text) + rejected

    def expected_tokens(self) -> int:
        return REPLY_TOKENS

    def read(self, reply: str) -> ParsedReply[AnalysisResult]:
        """A quote that the article lacks is left for the analysis stage to warn of."""
        result = parse_analysis(reply)
        quotes = tuple(verbatim(quote, self.text) or quote for quote in result.bias_claim_quote)
        return ParsedReply(result.model_copy(update={"bias_claim_quote": quotes}))

    def halves(self) -> Sequence["AnalysisJob"]:
        if (cut := middle(self.text)) is None:
            return ()
        return replace(self, text=self.text[:cut]), replace(self, text=self.text[cut:])


def analyse(caller: Caller, job: AnalysisJob) -> AnalysisResult:
    """The summary of several parts is a summary of their summaries. Their rows take turns."""
    parts = ask(caller, job)
    if len(parts) == 1:
        return parts[0]
    summaries = "\n".join(part.summary for part in parts)
    if len(summaries) >= len(job.text):
        message = f"{caller.model.id} wrote summaries that are no shorter than the article."
        raise EngineError(f"{message} Try another model in {caller.model.setting}.", "schema")
    whole = analyse(caller, replace(job, text=summaries))
    merged = {name: _in_turn([getattr(part, name) for part in parts]) for name in _COLUMNS}
    perspectives = _in_turn([part.perspectives or () for part in parts])
    sentiment = round(fmean(part.sentimentScore for part in parts), 2)
    return whole.model_copy(
        update=merged | {"perspectives": perspectives, "sentimentScore": sentiment}
    )


def _in_turn(columns: Sequence[Sequence[T]]) -> tuple[T, ...]:
    cells = chain.from_iterable(zip_longest(*columns))
    return tuple(cell for cell in cells if cell is not None)[:MOST_ROWS]
