"""Refreshes the front-end libraries that ship in the package and in the Foundry module.

It needs npm, but only to fetch: nothing is built. To upgrade one, change its version below, run
`python scripts/vendor.py`, and then the tests in tests/browser.
"""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "service/regelverk/api/static/vendor"
FOUNDRY = ROOT / "examples/foundry/vendor"


def as_they_are(*names: str) -> dict[str, str]:
    return {name: name for name in names}


# For each folder: the package, its version, and its files with the names that they get here.
PACKAGES = {
    PAGES / "preact": ("preact", "11.3.0", {"dist/preact.mjs": "preact.js", "hooks/dist/hooks.mjs": "hooks.js"}),
    PAGES / "htm": ("htm", "3.1.1", {"dist/htm.mjs": "htm.js"}),
    PAGES / "inter": ("@fontsource-variable/inter", "5.3.2", {"files/inter-latin-wght-normal.woff2": "inter.woff2"}),
    PAGES / "swagger-ui": (
        "swagger-ui-dist",
        "5.36.0",
        as_they_are("swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css", "NOTICE"),
    ),
    FOUNDRY / "ciphers": ("@noble/ciphers", "2.5.0", as_they_are("chacha.js", "_arx.js", "_poly1305.js", "utils.js")),
    FOUNDRY / "hashes": (
        "@noble/hashes",
        "2.5.1",
        as_they_are("scrypt.js", "hmac.js", "sha2.js", "_md.js", "_u64.js", "utils.js"),
    ),
}


def fetch(npm: str, release: str, folder: str) -> Path:
    command = [npm, "pack", "--silent", "--ignore-scripts", release]
    packed = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
    return Path(folder, packed.stdout.split()[-1])


def for_browsers(name: str, content: bytes) -> bytes:
    """A bare import would need an inline import map, which the pages' policy forbids. Source maps are not shipped."""
    if not name.endswith((".js", ".css")):
        return content
    content = re.sub(rb"\n/[/*]# sourceMappingURL=\S+\s*\Z", b"\n", content)
    return content.replace(b'from"preact"', b'from"./preact.js"')


def read_files(archive: Path, names: dict[str, str]) -> dict[str, bytes]:
    with tarfile.open(archive) as package:
        return {
            name: for_browsers(name, package.extractfile(f"package/{source}").read()) for source, name in names.items()
        }


def main() -> None:
    npm = shutil.which("npm") or sys.exit("npm is needed to fetch the packages.")
    for target, (package, version, names) in PACKAGES.items():
        release = f"{package}@{version}"
        with tempfile.TemporaryDirectory() as scratch:
            files = read_files(fetch(npm, release, scratch), names | {"LICENSE": "LICENSE"})
        shutil.rmtree(target, ignore_errors=True)
        target.mkdir(parents=True)
        for name, content in (files | {"VERSION": f"{release}\n".encode()}).items():
            (target / name).write_bytes(content)
        print(release)


if __name__ == "__main__":
    main()
