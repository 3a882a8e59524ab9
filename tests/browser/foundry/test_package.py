"""The zip and the manifest that Foundry installs the module from."""

import json
import posixpath
import re
import subprocess
import sys
import zipfile

import pytest

from tests.browser.foundry.table import MODULE

FOLDER = "https://example.org/mods/regelverk"


def package(url, out):
    script = MODULE.parents[1] / "scripts/package_foundry.py"
    return subprocess.run([sys.executable, script, url, "--out", out], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("url", [FOLDER, f"{FOLDER}/", f"{FOLDER}/module.json"])
def test_the_manifest_names_a_zip_that_has_all_that_the_module_loads(tmp_path, url):
    assert package(url, tmp_path).returncode == 0
    manifest = json.loads((tmp_path / "module.json").read_text("utf-8"))
    assert manifest["manifest"] == f"{FOLDER}/module.json"
    with zipfile.ZipFile(tmp_path / manifest["download"].removeprefix(f"{FOLDER}/")) as archive:
        assert json.loads(archive.read("module.json")) == manifest
        needed = {"module.json", *manifest["esmodules"], *manifest["styles"]}
        needed |= {each["path"] for each in manifest["languages"]}
        needed |= {f"vendor/{library}/{name}" for library in ("ciphers", "hashes") for name in ("LICENSE", "VERSION")}
        for name in archive.namelist():
            for imported in re.findall(
                r"""^import .* from ["'](\..*?)["'];""", archive.read(name).decode(), re.MULTILINE
            ):
                needed.add(posixpath.normpath(f"{name}/../{imported}"))
        assert set(archive.namelist()) == needed


@pytest.mark.parametrize("url", ["", "example.org/mods", "https://example.org/get?file="])
def test_an_address_that_foundry_could_not_use_is_refused(tmp_path, url):
    done = package(url, tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "URL=https://" in done.stderr
