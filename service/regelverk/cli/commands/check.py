import sys
from contextlib import ExitStack, closing
from pathlib import Path

import click

from regelverk.cli import junit
from regelverk.cli.checking import Answerer, Trial, in_process, load
from regelverk.cli.progress import progress
from regelverk.cli.terminal import Unusable, show


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--url", help="Post the cases to the service at this address.")
@click.option("--api-key", envvar="REGELVERK_API_KEY", show_envvar=True, help="With --url: the service's API key.")
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=30,
    show_default=True,
    help="With --url: seconds to wait for a reply.",
)
@click.option("--junit", "report", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML here.")
@click.option("--verbose", "-v", is_flag=True, help="List the cases that pass, too.")
def command(
    files: tuple[str, ...], url: str | None, api_key: str | None, timeout: int, report: Path | None, verbose: bool
) -> None:
    """Run case files, in this process or against a server.

    A FILE may be a folder of .json files, or - for standard input. `regelverk cases` prints examples.

    Exits with 0 when all cases pass, 1 when one fails, and 2 if a file or the server cannot be used.
    """
    junit.require_apart(report, files)
    trials: list[Trial] = []
    error = None
    try:
        trials = load(files)
        with ExitStack() as stack:
            answer: Answerer = in_process
            if url is not None:
                from regelverk.cli.remote import Server

                answer = stack.enter_context(closing(Server(url, api_key, timeout))).answer
            advance = stack.enter_context(progress("Checking", len(trials)))
            for trial in trials:
                trial.run(answer)
                advance(1)
    except Unusable as unusable:
        error = unusable.message
    except KeyboardInterrupt:
        error = "Interrupted."
    if report:
        # The verdicts are printed even if the report cannot be written.
        try:
            junit.write(report, trials, error)
        except Unusable as unusable:
            error = unusable.message
    _print(trials, verbose)
    if error is not None:
        raise Unusable(error)
    if any(trial.failures for trial in trials):
        sys.exit(1)


def _print(trials: list[Trial], verbose: bool) -> None:
    ran = [trial for trial in trials if trial.ran]
    for trial in ran:
        title = f"{trial.file}:{trial.line}: {trial.case.name} ({trial.case.route})"
        if trial.failures:
            show([f"FAIL {title}"], color="red")
            show(f"  {line}" for line in trial.failures)
        elif verbose or trial.notes:
            show([f"pass {title}"])
        show(f"  {line}" for line in trial.notes)
    if ran:
        failed, left = sum(bool(trial.failures) for trial in ran), len(trials) - len(ran)
        summary = f"{len(ran) - failed} passed, {failed} failed" + (f", {left} not run" if left else "")
        show([summary], color="red" if failed or left else "green")
