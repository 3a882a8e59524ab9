#!/bin/sh
# Makes sure that the tests find a JDK, 11 or later: in .tools/bin, or on PATH.
set -eu

. "$(dirname "$0")/installing.sh"

found() {
    hash -r
    has java && has jar && javac --release 11 -version >/dev/null 2>&1
}

with_apt() { apt_install java default-jdk-headless; }

with_conda() { conda_install 'openjdk>=17' java javac jar; }

found && exit 0
echo "Installing a JDK, which openapi-generator and the Java example need." >&2
for install in with_apt with_conda; do
    "$install" && found && exit 0
done
echo "A JDK, 11 or later, could not be installed with apt-get, micromamba or conda." >&2
echo "Install it yourself, and put java, javac and jar on PATH or in $tools/bin." >&2
exit 1
