"""Items from JSON: a list of them, perhaps wrapped in an object or grouped in sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from crosscheck.adapters.readers.checklists.boxes import is_ticked, listed_options
from crosscheck.adapters.readers.checklists.columns import (
    QUESTION_ROLES,
    NoSuchColumnError,
    ambiguous,
    heading_columns,
    is_code,
    question_columns,
    quoted,
)
from crosscheck.adapters.readers.checklists.drafts import Draft, page_number, status_mark
from crosscheck.adapters.readers.headers import id_rank, key, role
from crosscheck.adapters.readers.json_value import parse_json
from crosscheck.errors import InputError
from crosscheck.fusion.checklist import Option
from crosscheck.fusion.contract import strictest

_WRAPPERS = {"checklistunifiee", "checklist", "output", "data"}
_GROUPS = {"sections", "subsections", "soussections", "chapters", "categories"}
_LISTS = {"items", "questions", "requirements", "controls"}
_TICKS = {"true": True, "1": True, "false": False, "0": False}


def json_drafts(name: str, data: bytes, chosen: tuple[str, ...]) -> Iterator[Draft]:
    value = parse_json(name, data)
    if not isinstance(value, list | dict):
        raise InputError(f"{name}: expected a list of items, not a single value.")
    return _Reader(name, chosen).walk(value, "$", (), in_group=False)


def _is_sentence(value: object) -> bool:
    """Unlike a reference to another standard."""
    return isinstance(value, str) and " " in value and not is_code(value)


@dataclass(frozen=True)
class _Reader:
    name: str
    chosen: tuple[str, ...]

    def walk(
        self, node: object, path: str, headings: tuple[str, ...], *, in_group: bool
    ) -> Iterator[Draft]:
        if isinstance(node, list):
            for index, child in enumerate(node):
                yield from self.walk(child, f"{path}[{index}]", headings, in_group=in_group)
        elif isinstance(node, dict):
            yield from self._object(node, path, headings, in_group)
        elif isinstance(node, str) and any(map(str.isalpha, node)):
            yield self._item({next(iter(self.chosen), "question"): node}, path, headings)
        else:
            raise InputError(f'{self.name}, at {path}: expected an item with a "question".')

    def _object(
        self, node: dict[str, object], path: str, headings: tuple[str, ...], in_group: bool
    ) -> Iterator[Draft]:
        known = _WRAPPERS | _GROUPS | _LISTS
        # Beside a wrapper stand other lists, such as the decisions in a fusion's own JSON.
        is_wrapper = any(key(name) in _WRAPPERS for name in node)
        nested = {
            name: value
            for name, value in node.items()
            if isinstance(value, list | dict)
            and (key(name) in known or (not is_wrapper and self._holds_items(name, value)))
        }
        own = {name: value for name, value in node.items() if name not in nested}
        if not nested or self._asks(own, path):
            yield self._item(own, path, headings)
        elif in_group or (path != "$" and any(key(n) not in _WRAPPERS | _GROUPS for n in nested)):
            headings = (*headings, *filter(None, [self._heading(own, path)]))
        for name, value in nested.items():
            yield from self.walk(value, f"{path}.{name}", headings, in_group=key(name) in _GROUPS)

    def _holds_items(self, name: str, value: object) -> bool:
        """A list under a name of the author's own, such as "children", known by what is in it."""
        if role(name) == "options" or not isinstance(value, list):
            return False
        if key(name) in _LISTS and any(map(_is_sentence, value)):
            return True
        fields = (field for child in value if isinstance(child, dict) for field in child.items())
        return any(
            (self._is_question(inner) and _is_sentence(held)) or self._holds_items(inner, held)
            for inner, held in fields
        )

    def _is_question(self, name: str) -> bool:
        return role(name) == "question" or key(name) in map(key, self.chosen)

    def _asks(self, own: dict[str, object], path: str) -> bool:
        """Is an object that holds items an item too? Beside a title, a text only describes."""
        worded = path != "$" and any(role(name) == "wording" and own[name] for name in own)
        return any(map(self._is_question, own)) or (worded and not self._heading(own, path))

    def _heading(self, node: dict[str, object], path: str) -> str:
        titles = [
            name for name in node if role(name) in ("title", "chapter", "section", "subsection")
        ]
        letters = [name for name in node if key(name) in ("letter", "lettre")]
        parts = [self._text(node, names[0], path) for names in (letters, titles) if names]
        return ". ".join([part.rstrip(".") for part in parts[:-1] if part] + parts[-1:]).strip()

    def _item(self, node: dict[str, object], path: str, headings: tuple[str, ...]) -> Draft:
        names = list(node)
        asked = self._question_key(names, path)
        draft = Draft(f"at {path}", self._text(node, asked, path))
        draft.section, draft.sous_section = "".join(headings[:1]), " / ".join(headings[1:])
        section, subsection = heading_columns(names)
        if section is not None:
            draft.section = draft.section or self._text(node, names[section], path)
        if subsection is not None:
            draft.sous_section = self._text(node, names[subsection], path) or draft.sous_section
        if ids := sorted((name for name in names if role(name) == "id"), key=id_rank):
            draft.id = re.sub(r"^(\d+)\.0$", r"\1", self._text(node, ids[0], path))
        for name in names:
            if name != asked:
                self._add(draft, node, name, path)
        return draft

    def _question_key(self, names: list[str], path: str) -> str:
        place = f"{self.name}, at {path}"
        found = [names[at] for at in question_columns(names, self.chosen)]
        if len(found) > 1:
            raise ambiguous(place, found)
        if not found and self.chosen:
            raise NoSuchColumnError(place, self.chosen, names)
        if not found:
            raise InputError(
                f'{place}: expected a "question", or a list of "items". The keys here are: '
                f"{quoted(names)}. If one holds the question, name it with --question-column."
            )
        return found[0]

    def _add(self, draft: Draft, node: dict[str, object], name: str, path: str) -> None:
        value, kind = node[name], role(name)
        if kind == "options":
            draft.options += self._options(value, f"{path}.{name}")
        elif kind == "notes":
            draft.notes.append(self._text(node, name, path))
        elif kind == "page":
            draft.page = page_number(self._text(node, name, path))
        elif kind == "status" and (mark := self._text(node, name, path)):
            if status_mark(mark) is None:
                raise InputError(
                    f"{self.name}, at {path}: the status is {mark[:60]!r}, not RN, RNE or null."
                )
            draft.status = strictest(draft.status, status_mark(mark))
        elif kind == "mark" and (is_ticked(str(value)) or status_mark(str(value))):
            draft.status = strictest(draft.status, status_mark(name))
        elif kind in (*QUESTION_ROLES, "detail"):
            lines = value if isinstance(value, list) else [value]
            draft.notes += [f"{name}: {x}" for x in lines if isinstance(x, str) and x.strip()]

    def _options(self, value: object, path: str) -> list[Option]:
        if isinstance(value, str | None):
            return listed_options(value or "")
        if not isinstance(value, list):
            raise InputError(f"{self.name}, at {path}: expected a list of options.")
        return [self._option(option, f"{path}[{index}]") for index, option in enumerate(value)]

    def _option(self, value: object, path: str) -> Option:
        given = value if isinstance(value, dict) else {"label": value}
        fields = {key(name): field for name, field in given.items()}
        label, checked = fields.get("label", fields.get("text")), fields.get("checked")
        if not isinstance(label, str):
            raise InputError(f'{self.name}, at {path}: an option is text, or has a "label".')
        if checked not in (None, "") and str(checked).lower() not in _TICKS:
            raise InputError(f'{self.name}, at {path}: "checked" must be true, false or null.')
        return Option(
            label=label.encode(errors="ignore").decode(), checked=_TICKS.get(str(checked).lower())
        )

    def _text(self, node: dict[str, object], name: str, path: str) -> str:
        value = node[name]
        lines = value if isinstance(value, list) else ["" if value is None else value]
        if not all(isinstance(line, str) for line in lines):
            raise InputError(f"{self.name}, at {path}: {name!r} must be text.")
        return "\n".join(map(str, lines)).strip()
