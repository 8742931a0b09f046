import click

from crosscheck.fronts.cli import options


@click.command("analyze")
@options.sources
@options.engine
@options.as_json
def command(sources: tuple[str, ...], engine: str | None, as_json: bool) -> None:
    """File an article's summary and bias table, once per URL.

    SOURCE is a URL, a Word, PDF, e-mail, HTML, text or Markdown file, or - for standard input.
    """
    from crosscheck.fronts.cli.console import out, print_json, showing_progress
    from crosscheck.fronts.cli.display import show_filing, show_title
    from crosscheck.fronts.cli.sources import for_each_source
    from crosscheck.fronts.python.check import analyze

    def work(source: str) -> int:
        with showing_progress() as show:
            filing = analyze(source, engine=engine, progress=show)
        if as_json:
            print_json(filing)
            return 0
        show_title(source)
        show_filing(filing)
        if filing.analysis.engine and filing.analysis.engine.capabilities.first_pass:
            out.print("\nThe local engine is a first pass.", style="dim")
        return 0

    for_each_source(sources, as_json, work)
