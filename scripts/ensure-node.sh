#!/bin/sh
# Makes sure that the tests find Node 18.17 or later with npm: in .tools/bin, or on PATH.
set -eu

. "$(dirname "$0")/installing.sh"

found() {
    hash -r
    has node && has npm &&
        node -e 'var v = process.versions.node.split("."); process.exit(v[0] * 1000 + +v[1] >= 18017 ? 0 : 1)'
}

with_apt() { apt_install node nodejs npm; }

with_brew() { has brew && ! has node && brew install node; }

with_conda() { conda_install 'nodejs>=20' node npm; }

found && exit 0
echo "Installing Node and npm, which the tests of the examples need." >&2
for install in with_apt with_brew with_conda; do
    "$install" && found && exit 0
done
echo "Node 18.17 or later could not be installed with apt-get, brew, micromamba or conda." >&2
echo "Install it yourself, and put node and npm on PATH or in $tools/bin." >&2
exit 1
