"""The two stance models. The quick one reads everything, and the careful one what is in doubt."""

from crosscheck.models import Entailment, stance

# Probabilities. The quick model is trusted alone when it is this sure of a statement.
SURE = 0.993
# From here on, it has found a word to object to, which the careful model tends to forgive.
OBJECTING = 0.5
BORNE_OUT = 0.73
CONTRADICTED = 0.8


def bears_out(premise: str, statement: str, *, careful: bool) -> bool:
    """Without `careful`, a doubt counts as no."""
    first = read(premise, statement)
    if first.entailment >= SURE:
        return True
    if first.contradiction >= OBJECTING or not careful:
        return False
    return read(premise, statement, careful=True).entailment >= BORNE_OUT


def contradicts(premise: str, statement: str, *, careful: bool = False) -> bool:
    return read(premise, statement, careful=careful).contradiction >= CONTRADICTED


def read(premise: str, statement: str, *, careful: bool = False) -> Entailment:
    return stance([(premise, statement)], careful=careful)[0]
