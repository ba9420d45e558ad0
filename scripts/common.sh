# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the checkout.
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

# need PACKAGE...: installs those Debian packages that are missing.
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

# need_program PROGRAM PACKAGE...: the same, unless the program is there by other means.
need_program() {
    command -v "$1" >/dev/null || need "${@:2}"
}

# borrow PROGRAM PACKAGE...: unpacks the first package that has the program under build/tools.
# Installing nginx or Prometheus would start them as system services.
borrow() {
    local package program=$1
    for package in "${@:2}"; do
        command -v "$program" >/dev/null && return
        command -v apt-get >/dev/null || break
        refresh_apt
        mkdir -p build/tools
        (cd build/tools && apt-get download -q "$package" && dpkg -x "$package"_*.deb .) || true
    done
    command -v "$program" >/dev/null || { echo "Install $program." >&2 && return 1; }
}

need_build_tools() {
    need gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libcjson-dev opencl-c-headers
}

need_test_tools() {
    need_build_tools
    need check libsimde-dev libopenmpi-dev openmpi-bin procps
    need ocl-icd-libopencl1 pocl-opencl-icd oclgrind
    # The languages that `nqueens grade --submissions` takes.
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

# build DIRECTORY [CMAKE_FLAG...] [-- TARGET...]
build() {
    local directory=$1 flags=()
    shift
    while (($#)) && [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    mkdir -p "$directory"
    {
        flock 9 # Stages of tests that run side by side share a build.
        cmake -S . -B "$directory" --log-level=WARNING "${flags[@]}" >/dev/null
        cmake --build "$directory" --parallel "$(nproc)" ${1:+--target "${@:2}"} |
            { grep -v '^\[\|^Consolidate' || true; }
    } 9>"$directory/lock"
}

build_for_tests() {
    build "build/$1" -DNQUEENS_TESTS=ON -DNQUEENS_WERROR=ON "${@:2}"
}

# Puts the last release's sources, or those of the commit $AGAINST, in the folder $release.
unpack_release() {
    release=$PWD/build/${AGAINST:-729e4b1}
    mkdir -p "$release"
    git archive "${release##*/}" | tar -x -C "$release"
}

# Makes a minimal Debian in $work/root. All of $work goes when the script ends.
make_bare_root() {
    need debootstrap
    work=$(mktemp -d)
    trap 'rm -rf --one-file-system "$work"' EXIT
    debootstrap --variant=minbase bookworm "$work/root" >"$work/log"
}
