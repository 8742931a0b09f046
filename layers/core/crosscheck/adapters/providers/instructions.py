"""A task's instructions, from the user's folder of prompts or from ours."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from crosscheck.adapters.providers.schema import sketch
from crosscheck.adapters.providers.tasks import Task
from crosscheck.adapters.providers.transport import Schema
from crosscheck.adapters.readers.settings_files import read_settings_file
from crosscheck.errors import SettingsError
from crosscheck.runtime.trace import MissingInstructions, Tracer

SETTING = "CROSSCHECK_PROMPTS"


def instructions(
    task: Task, schema: Schema, folder: Path | None, provider: str, trace: Tracer
) -> str:
    """No model is called without instructions (I1). The rules for a reply follow any prompt."""
    name = f"{task.name.lower()}.md"
    own = _own(folder.expanduser(), name) if folder else None
    if own is not None and not own.strip():
        trace.emit(
            MissingInstructions(
                task_name=task,
                injected_default=True,
                provider=provider,
                instructions_chars_before=len(own),
            )
        )
    prompt = (own or "").strip() or _default(name)
    return f"{prompt}\n\n{_default('reply.md')}\n{sketch(schema)}"


def _own(folder: Path, name: str) -> str | None:
    if not folder.is_dir():
        raise SettingsError(f"{SETTING}: {folder} is not a folder.")
    return read_settings_file(folder / name, SETTING) if (folder / name).exists() else None


@cache
def _default(name: str) -> str:
    return files(__package__).joinpath("prompts", name).read_text(encoding="utf-8").strip()
