"""The domains that a web search keeps to until the ladder's last pass."""

import re
from importlib.resources import files
from pathlib import Path

from crosscheck.adapters.readers.settings_files import read_settings_file
from crosscheck.errors import SettingsError

SETTING = "CROSSCHECK_TRUSTED_DOMAINS"
# The most that Tavily takes.
MOST_DOMAINS = 300

_ENTRY = re.compile(r"(?:https?://)?(?:www\.|\*\.)?([\w-]+(?:\.[\w-]+)+)/?")


def trusted_domains(own_file: Path | None) -> tuple[str, ...]:
    """Empty if the file holds only `*`, which lifts the restriction."""
    if own_file is None:
        text = files(__package__).joinpath("trusted_domains.txt").read_text(encoding="utf-8")
    else:
        text = read_settings_file(own_file, SETTING)
    if text.strip() == "*":
        return ()
    domains: dict[str, None] = {}
    for number, line in enumerate(text.lower().splitlines(), 1):
        for entry in re.findall(r"""[^\s,;"']+""", line.partition("#")[0]):
            if not (found := _ENTRY.fullmatch(entry)):
                place = f"{SETTING}: line {number} of {own_file}"
                raise SettingsError(f"{place}: {entry[:80]!r} is not a domain, like example.org.")
            domains[found[1]] = None
    if not domains:
        raise SettingsError(f"{SETTING}: {own_file} lists no domain. Write * to allow any.")
    if len(domains) > MOST_DOMAINS:
        raise SettingsError(f"{SETTING}: {own_file} lists more than {MOST_DOMAINS} domains.")
    return tuple(domains)
