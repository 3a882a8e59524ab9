import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from regelverk.cases.model import Case
from regelverk.cli import junit
from regelverk.cli.checking import Trial
from regelverk.cli.encounters import GAMES
from regelverk.cli.files import Document, json_files
from regelverk.cli.linting import Finding, findings, is_content
from regelverk.cli.terminal import Unusable, show


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Let warnings fail the run too.")
@click.option("--junit", "report", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML here.")
@click.option("--game", type=click.Choice(list(GAMES)), help="Needed only if the sheets do not tell.")
def command(files: tuple[str, ...], strict: bool, report: Path | None, game: str | None) -> None:
    """Check sheets, Foundry actors and encounters for faults and likely slips.

    A FILE may be a folder of .json files, or - for standard input. An encounter is a fight's opening,
    {"combatants": [...]}.

    Exits with 0 when all is accepted, 1 for an error or with --strict a warning, and 2 if a file cannot be used.
    """
    junit.require_apart(report, files)
    unusable: list[str] = []
    by_file: dict[str, list[Finding]] = {}
    for document in _documents(files, unusable):
        try:
            by_file[document.name] = findings(document, game)
        except Unusable as fault:
            unusable.append(fault.message)
    if not by_file and not unusable:
        unusable.append("There is no sheet, Foundry actor or encounter among the files.")
    # A stat block that many encounters name is reported once.
    found = list(dict.fromkeys(finding for each in by_file.values() for finding in each))
    _print(found, len(by_file))
    error = " ".join(unusable) or None
    if report:
        clean = [_trial(file, 1, "It has no fault") for file, each in by_file.items() if not each]
        trials = clean + [_trial(*each.place, f"{each.code}: {each.text}", _fails(each, strict)) for each in found]
        junit.write(report, sorted(trials, key=lambda trial: trial.file), error, "regelverk lint")
    if error:
        raise Unusable(error)
    if any(_fails(finding, strict) for finding in found):
        sys.exit(1)


def _documents(paths: tuple[str, ...], unusable: list[str]) -> Iterator[Document]:
    """Of a folder's files, those that hold something else are passed over, and so are the parts of an encounter."""
    for path in paths:
        documents = []
        try:
            names = json_files(path)
        except Unusable as fault:
            unusable.append(fault.message)
            continue
        for name in names:
            try:
                documents.append(Document(name))
            except Unusable as fault:
                unusable.append(fault.message)
        parts = {part for each in documents if is_content(each.value) for part in each.linked}
        for each in documents:
            if isinstance(each.value, dict) and "cases" in each.value:
                show([f"{each.name}: passed over. It is a case file, for regelverk check."])
            elif names != [path] and Path(each.name).resolve() in parts:
                continue
            elif names != [path] and not is_content(each.value):
                show([f"{each.name}: passed over. It looks like no sheet, Foundry actor or encounter."])
            else:
                yield each


def _fails(finding: Finding, strict: bool) -> bool:
    return strict or finding.level == "error"


def _trial(file: str, line: int, name: str, fails: bool = False) -> Trial:
    return Trial(file, line, Case(name=name, route=file, request=None), ran=True, failures=[name] if fails else [])


def _print(found: list[Finding], files: int) -> None:
    for (file, line), level, code, text in found:
        show([f"{file}:{line}: {level}: {text} [{code}]"], color="red" if level == "error" else "yellow")
    levels = Counter(finding.level for finding in found)
    counts = {"file": files, "error": levels["error"], "warning": levels["warning"]}
    if files:
        show([", ".join(f"{count} {word}{'s' * (count != 1)}" for word, count in counts.items())])
