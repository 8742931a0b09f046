import click

from crosscheck.fronts.cli import options


@click.command("withdraw")
@click.argument("url")
@click.option("--reason", required=True, metavar="TEXT", help="Why. Every view will show it.")
@options.as_json
def command(url: str, reason: str, as_json: bool) -> None:
    """Withdraw an analysis that should not have been filed.

    URL is the article's address, the file that was checked, or the analysis's urlHash. The
    analysis stays on file, marked as withdrawn, and later checks analyse the text again.
    """
    from crosscheck.fronts.cli.console import out, plain, print_json
    from crosscheck.fronts.python.check import withdraw

    withdrawal = withdraw(url, reason)
    if as_json:
        print_json(withdrawal)
    else:
        said = f"The analysis {withdrawal.urlHash} of {withdrawal.url} is withdrawn"
        out.print(plain(f"{said}: {withdrawal.reason}"), soft_wrap=True)
