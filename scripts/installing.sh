# Sourced by a script that makes sure of a program: in .tools/bin, or on PATH.

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
PATH="$tools/bin:$PATH"

has() { command -v "$1" >/dev/null 2>&1; }

# apt_install PROGRAM PACKAGE...
# A program that is there but too old may be in use, so the system's package manager must leave it alone.
apt_install() {
    has apt-get && ! has "$1" || return 1
    shift
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        has sudo || return 1
        [ -t 0 ] && as_root=sudo || as_root="sudo -n"
    fi
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# conda_install PACKAGE PROGRAM...
conda_install() {
    package=$1 folder=$2
    shift
    for conda in micromamba mamba conda; do
        has "$conda" || continue
        "$conda" create -q -y -p "$tools/$folder" --override-channels -c conda-forge "$package" || continue
        mkdir -p "$tools/bin"
        for program in "$@"; do ln -sf "../$folder/bin/$program" "$tools/bin/"; done
        return
    done
    return 1
}
