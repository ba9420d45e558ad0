#!/usr/bin/env bash
# Installs the build in $1 into an empty folder, and uses it from there as another project would.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
prefix=$(mktemp -d)
trap 'rm -r "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" >/dev/null
cd "$prefix"

expect() {
    local got
    got=$("${@:2}")
    [[ $got == "$1" ]] || { echo "${*:2} printed \"$got\", not \"$1\"" && exit 1; }
}

read -ra flags < <(PKG_CONFIG_PATH=$(dirname lib*/pkgconfig/nqueens.pc) pkg-config --cflags --libs nqueens)
cc -std=c11 -Wall -Wextra -Wpedantic -Werror "$here/example.c" "${flags[@]}" -o by-pkg-config
expect '04752613 of 92' ./by-pkg-config

cmake -S "$here" -B by-cmake -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build by-cmake >/dev/null
expect '04752613 of 92' by-cmake/example

expect '{"n":6,"complete":true,"count":4,"unique":1}' bin/nqueens-count 6
expect "nqueens $(sed -n 's/^Version: //p' lib*/pkgconfig/nqueens.pc)" bin/nqueens --version

# The service links no MPI. The library keeps to its prefix, and has no writable globals.
expect '' awk '/libmpi/' <(ldd bin/nqueens)
# shellcheck disable=SC2016
expect '' awk 'NF == 3 && ($2 ~ /[TDR]/ && $3 !~ /^nqi?_/ || $2 ~ /[bBC]/)' <(nm lib*/libnqueens.a)
echo "The installed programs and library work."
