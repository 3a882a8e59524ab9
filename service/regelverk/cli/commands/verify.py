import re
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from regelverk.cli import session_copy
from regelverk.cli.session_copy import Copy
from regelverk.cli.terminal import Unusable, show
from regelverk.sessions.verification import Verifier

_LISTED = 20


@click.command()
@click.argument("source", metavar="URL|FILE")
@click.option("--head", metavar="HASH", help="A hash that you kept yourself: a reply's rng.hash or the session's head.")
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="With a URL: save it to this new file.")
@click.option("--api-key", envvar="REGELVERK_API_KEY", show_envvar=True, help="With a URL: the service's API key.")
@click.option(
    "--owner-token",
    envvar="REGELVERK_OWNER_TOKEN",
    show_envvar=True,
    help="With a URL: also check, and save, what every sealed entry hides.",
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=30,
    show_default=True,
    help="With a URL: seconds to wait for each page.",
)
def command(
    source: str, head: str | None, save: Path | None, api_key: str | None, owner_token: str | None, timeout: int
) -> None:
    """Check a session's commitment, hash chain, seals and dice.

    Give a session's URL, such as http://127.0.0.1:8000/sessions/ID, or a file made with --save (- for standard input).
    The check is made here, and trusts nothing that the service says.

    Exits with 0 when the log is valid, 1 when it is not, and 2 if it cannot be read or its seed is not yet revealed.
    """
    if head is not None and not re.fullmatch("[0-9a-f]{64}", head := head.strip().lower()):
        raise Unusable("--head must be 64 hex digits: a reply's rng.hash, or the session's head.")
    if owner_token and not re.fullmatch("[!-~]+", owner_token := owner_token.strip()):
        raise Unusable("--owner-token must be the owner_token that the session was opened with.")
    is_url = "://" in source
    if save and not is_url:
        raise Unusable("--save goes with a session's URL. This session is in a file already.")
    if save and save.exists():
        raise Unusable(f"{save} exists, and a saved session is never overwritten. Name a new file.")
    fetched = session_copy.fetch(source, api_key, owner_token, timeout)
    with fetched if is_url else nullcontext(session_copy.read(source)) as copy:
        verifier, proven = _check(copy, head, save)
    if save:
        show([f"Saved to {save}{', with all that is sealed' if owner_token else ''}."], err=True)
    if verifier.problems:
        show(["NOT VALID"], color="red")
        show(f"  {problem.code}: {problem.text}" for problem in verifier.problems)
        sys.exit(1)
    if copy.claims.seed is None:
        raise Unusable("The chain holds, but the dice cannot be checked until the owner reveals the session.")
    show([f"Valid: {_entries(copy.claims.next_index)}."], color="green")
    show(_findings(copy, verifier, proven))


def _check(copy: Copy, kept: str | None, save: Path | None) -> tuple[Verifier, int | None]:
    """The verifier at the log's end, and how many entries lead up to the hash that was kept."""
    claims, count = copy.claims, 0
    verifier = Verifier(None if claims.seed is None else str(claims.seed), claims.commitment)
    proven = 0 if kept == claims.commitment else None
    pages = session_copy.saving(copy, save) if save else copy.pages
    heads = (head for page in pages for head in verifier.take_page(page.entries, page.unsealed))
    quiet = not sys.stderr.isatty() or claims.next_index < 5_000
    progress = click.progressbar(
        heads, claims.next_index, "Verifying", hidden=quiet, file=sys.stderr, update_min_steps=500
    )
    with progress as bar:
        for count, head in enumerate(bar, 1):
            if head == kept:
                proven = count
    if not verifier.problems and (count, verifier.head) != (claims.next_index, claims.head):
        text = f"The log ends after {_entries(count)}, and not at the session's head after {claims.next_index:,}."
        verifier.report(count, "wrong_head", text)
    if kept is not None and proven is None:
        verifier.report(None, "wrong_head", "No entry has your --head: the log was cut or rewritten, or is another's.")
    return verifier, proven


def _findings(copy: Copy, verifier: Verifier, proven: int | None) -> list[str]:
    claims = copy.claims
    lines = [f"Commitment: {claims.commitment}", f"Head:       {claims.head}"]
    if proven is None:
        lines.append("A log is proven only up to a hash that you kept yourself. Give one with --head.")
    elif proven == claims.next_index:
        lines.append("Your hash proves the whole log.")
    else:
        lines.append(f"Your hash proves the commitment and {_entries(proven)}, but nothing from entry {proven} on.")
    if verifier.entered:
        lines.append(f"Entries with entered dice, which are not proven: {_listed(verifier.entered)}.")
    if verifier.sealed:
        lines.append(
            f"Entries that are still sealed, of which only narrated dice are proven: {_listed(verifier.sealed)}."
        )
    if claims.seed_source == "service":
        lines.append("The session says that the service chose the seed. No hash covers that, so it is not proven.")
    else:
        lines.append("The session says that its owner chose the seed, so it proves no fairness.")
    return lines


def _listed(indices: list[int]) -> str:
    more = f" and {len(indices) - _LISTED:,} more" if len(indices) > _LISTED else ""
    return ", ".join(map(str, indices[:_LISTED])) + more


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"
