# shellcheck shell=bash
# These are the functions that the scripts share: they install tools and build the project.
# Sourcing this file also changes to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH="$PWD/build/tools/usr/bin:$PWD/build/tools/usr/sbin:$PWD/tests/node_modules/.bin:$PATH"

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_is_fresh=false
refresh_apt() {
    $apt_is_fresh || as_root apt-get update -q
    apt_is_fresh=true
}

# `is_packaged PACKAGE` succeeds if this release of Debian offers the package.
is_packaged() {
    [[ $(apt-cache show "$1" 2>/dev/null) == *Filename:* ]]
}

# `need PACKAGE...` installs each of the Debian packages that is missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "Install your system's equivalents of these Debian packages, if you lack them: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    refresh_apt
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
}

# `need_program PROGRAM PACKAGE...` installs the packages, unless the program is already on the PATH.
need_program() {
    command -v "$1" >/dev/null || need "${@:2}"
}

# `borrow PROGRAM PACKAGE...` unpacks a program under build/tools, because installing nginx or
# Prometheus would start a system service. Releases of Debian keep a program in different packages,
# so the packages are tried in turn.
borrow() {
    local package program=$1
    for package in "${@:2}"; do
        command -v "$program" >/dev/null && return
        command -v apt-get >/dev/null || break
        refresh_apt
        is_packaged "$package" || continue
        mkdir -p build/tools
        (cd build/tools && apt-get download -q "$package")
        dpkg -x build/tools/"$package"_*.deb build/tools
    done
    command -v "$program" >/dev/null || { echo "Install $program." >&2 && return 1; }
}

need_build_tools() {
    need gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libcjson-dev libisal-dev opencl-c-headers
}

need_test_tools() {
    need_build_tools
    need check libsimde-dev libopenmpi-dev openmpi-bin procps
    need ocl-icd-libopencl1 pocl-opencl-icd
    # Debian 13 has no Oclgrind. Without it, scripts/test skips one test and says so.
    if is_packaged oclgrind; then need_program oclgrind oclgrind; fi
    # `nqueens grade --submissions` runs programs in these languages.
    need_program python3 python3
    need_program javac default-jdk-headless
    need_program c++ g++
    need_program node nodejs
}

need_fuzzer() {
    need clang libclang-rt-dev
}

need_node_modules() {
    need_program npm nodejs npm
    [[ tests/node_modules/.package-lock.json -nt tests/package-lock.json ]] ||
        npm ci --prefix tests --ignore-scripts --no-audit --no-fund
}

# `build DIRECTORY [CMAKE_FLAG...] [-- TARGET...]` configures the directory and builds the targets,
# or everything if no target is named.
build() {
    local directory=$1 flags=()
    shift
    while (($#)) && [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    mkdir -p "$directory"
    {
        flock 9 # Stages of scripts/test that run side by side may share this directory.
        cmake -S . -B "$directory" --log-level=WARNING "${flags[@]}" >/dev/null
        cmake --build "$directory" --parallel "$(nproc)" ${1:+--target "${@:2}"} |
            { grep -v '^\[\|^Consolidate' || true; }
    } 9>"$directory/lock"
}

# `build_for_tests NAME ...` builds build/NAME with the tests, and with warnings as errors.
build_for_tests() {
    build "build/$1" -DNQUEENS_TESTS=ON -DNQUEENS_WERROR=ON "${@:2}"
}

# This function unpacks the sources of the last release, or of the commit $AGAINST, and sets
# $release to their folder.
unpack_release() {
    release=$PWD/build/${AGAINST:-729e4b1}
    mkdir -p "$release"
    git archive "${release##*/}" | tar -x -C "$release"
}

# This function makes a minimal Debian in $work/root, and removes all of $work when the script ends.
# The release is Debian 12, unless $DEBIAN_RELEASE names another, such as trixie.
make_bare_root() {
    need debootstrap
    work=$(mktemp -d)
    trap 'rm -rf --one-file-system "$work"' EXIT
    debootstrap --variant=minbase "${DEBIAN_RELEASE:-bookworm}" "$work/root" >"$work/log"
}
