"""The package works outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.servers import Service

ROOT = Path(__file__).parents[1]


def test_a_wheel_holds_every_file_and_serves_by_itself(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    source = ROOT / "service"
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    assert {file for file in files if "__pycache__" not in file} <= packed

    service = Service(tmp_path, fresh=True)
    service.environment["PYTHONPATH"] = os.fspath(tmp_path / "site")
    where = [sys.executable, "-c", "import regelverk; print(regelverk.__file__)"]
    assert str(tmp_path) in subprocess.check_output(where, env=service.environment, text=True)
    with service, service.client() as http:
        converted = http.post("/brp/convert?lang=sv", json={"weapons": [{"name": "Skrotyxa"}]}).json()
        assert converted["result"]["character"]["weapons"][0]["damage"] == "3d6"
        assert [http.get(path).status_code for path in ("/", "/docs", "/openapi.json", "/rules")] == [200] * 4
