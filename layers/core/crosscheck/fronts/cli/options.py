"""Options that several commands share, and the files that they write."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from crosscheck.errors import InputError

OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
engine = click.option("--engine", metavar="NAME", help="local, openai:MODEL or bedrock:MODEL.")
evidence = click.option(
    "--evidence",
    type=click.Path(exists=True, path_type=Path),
    help="Your trusted documents: a folder, or one file.",
)
search = click.option(
    "--search", metavar="NAMES", help="Search the web: tavily, wikipedia, or both with a comma."
)
trace = click.option("--trace", type=OUTPUT, help="Write the trace to this file.")


def refuse_clashes(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None]) -> None:
    """Checked before the work starts, so that no run is paid for and then lost."""
    taken = {Path(path).resolve() for path in inputs if path and "://" not in str(path)}
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise InputError(f"{output} cannot be written: there is no folder {output.parent}.")
        if output.resolve() in taken:
            raise InputError(f"{output} is already in use by this command. Choose another name.")
        taken.add(output.resolve())


def write_text(path: Path, text: str, mode: str = "w") -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from error


def trace_file(path: Path | None) -> Callable[[str], None]:
    """Lines are written as they come, so a run that is cut off leaves its trace so far."""
    if path is None:
        return lambda line: None
    write_text(path, "")
    writing = threading.Lock()

    def append(line: str) -> None:
        with writing:
            write_text(path, line + "\n", "a")

    return append
