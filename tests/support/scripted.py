"""An engine whose answers a test chooses, for the faults that a real engine seldom makes."""

from crosscheck.factcheck.analysis.contract import AnalysisResult
from crosscheck.runtime.engines import Answer, EngineInfo

SCRIPTED = EngineInfo(id="scripted", kind="remote", modelName="none")


def analysis(summary, *rows):
    """Each row is (bias, quote)."""
    return AnalysisResult(
        summary=summary,
        biases=[bias for bias, _ in rows],
        bias_claim_quote=[quote for _, quote in rows],
        justify_bias_claim=["It is loaded."] * len(rows),
        counterpoints=["The Tarn Institute put it at 7 percent."] * len(rows),
        sentimentScore=0.0,
    )


class ScriptedEngine:
    """Each task gives its answers in turn, and raises one that is an exception."""

    def __init__(self, **answers):
        self.answers = {task: list(given) for task, given in answers.items()}
        self.calls = []

    def __getattr__(self, task):
        def answer(*arguments):
            self.calls.append((task, *arguments))
            if isinstance(value := self.answers[task].pop(0), Exception):
                raise value
            return Answer(value, SCRIPTED)

        return answer
