"""Builds what Foundry VTT installs the module from: a zip, and a `module.json` that names it.

Run `make foundry URL=https://example.org/regelverk`, and publish both files of `dist/foundry` at that address.
"""

import argparse
import json
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
MODULE = ROOT / "examples/foundry"


def address(text: str) -> str:
    """The folder's, also if that of the manifest in it is given."""
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not the address of a folder. Write it as in URL=https://example.org/regelverk"
        )
    return parts.geturl().removesuffix("/module.json").rstrip("/")


def package(url: str, folder: Path) -> list[Path]:
    manifest = json.loads((MODULE / "module.json").read_text("utf-8"))
    archive = folder / f"{manifest['id']}-{manifest['version']}.zip"
    manifest |= {"url": url, "manifest": f"{url}/module.json", "download": f"{url}/{archive.name}"}
    text = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
    found = [*MODULE.glob("scripts/**/*.mjs"), *MODULE.glob("vendor/*/*")]
    scripts = (path.relative_to(MODULE).as_posix() for path in found)
    names = {*scripts, *manifest["styles"], *(language["path"] for language in manifest["languages"])}

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "module.json").write_text(text, "utf-8")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
        for name in sorted(names):
            files.write(MODULE / name, name)
        files.write(folder / "module.json", "module.json")
    return [folder / "module.json", archive]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", type=address, help="where the two files will be published")
    parser.add_argument("--out", type=Path, default=ROOT / "dist/foundry", help="where to write them")
    arguments = parser.parse_args()
    print(*package(arguments.url, arguments.out), sep="\n")
    print(f"Publish both at {arguments.url}/, and give Foundry the manifest {arguments.url}/module.json")
