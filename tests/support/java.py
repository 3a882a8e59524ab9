"""Running Java's programs, and openapi-generator."""

import os
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "java"
GENERATOR = files("openapi_generator_cli") / "openapi-generator.jar"
_PATH = f"{ROOT / '.tools' / 'bin'}{os.pathsep}{os.environ['PATH']}"
# A short run gains nothing from the second compiler or a parallel collector, which double its time on the processor.
_SHORT_RUN = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def run(program, *arguments, input=None):
    """What it prints. It must succeed."""
    assert shutil.which("java", path=_PATH), "These tests need a JDK. Run scripts/ensure-java.sh."
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("REGELVERK_")}
    environment = inherited | {"PATH": _PATH, "JAVA_TOOL_OPTIONS": _SHORT_RUN}
    command = [program, *map(str, arguments)]
    done = subprocess.run(command, env=environment, input=input, capture_output=True, encoding="utf-8", timeout=1800)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


def generator(*arguments):
    return run("java", "-Dlog.level=error", "-jar", GENERATOR, *arguments)
