import click

from crosscheck.fronts.cli import options


@click.command("doctor")
@options.evidence
@options.search
@options.engine
@options.as_json
def command(
    evidence: options.Evidence, search: str | None, engine: str | None, as_json: bool
) -> None:
    """Try the store and each configured service, and say how to mend what fails."""
    from crosscheck.fronts.cli.console import FAILED, print_json, say
    from crosscheck.fronts.python.doctor import diagnose
    from crosscheck.fronts.wiring import chosen_settings

    status = 0
    for found in diagnose(chosen_settings(evidence=evidence, search=search, engine=engine)):
        status = status if found.ok else FAILED
        if as_json:
            print_json(found)
        else:
            say(
                f"{'OK' if found.ok else 'FAILED'} {found.part}",
                style="green" if found.ok else "red",
            )
            say(found.message, 3)
    click.get_current_context().exit(status)
