#!/usr/bin/env bash
# `try.sh BUILD` installs a build into an empty folder, and uses it from there as another project would.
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
expect "## $(bin/nqueens --version | cut -d' ' -f2)" grep -m1 '^## ' "$here/../../docs/changelog.md"
expect "nqueens:$(bin/nqueens --version | cut -d' ' -f2)" grep -o 'nqueens:[0-9][0-9.]*' "$here/../../docs/deploy/kubernetes.yaml"

# The manual pages and the completion are generated from the tables of commands and options.
expect '' cat <(zcat share/man/man1/nqueens.1.gz | groff -man -ww -z 2>&1)
expect 1 grep -c -- ' --difficulty$' <(zcat share/man/man1/nqueens.1.gz | groff -man -Tascii -P-cbou)
complete_line() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    # shellcheck disable=SC1090
    source "share/bash-completion/completions/$1"
    "_complete_$1" "$1" "${*: -1}" "${*: -2:1}"
    echo "${COMPREPLY[*]}"
}
expect solve complete_line nqueens so
expect --port complete_line nqueens --po
expect --unique complete_line nqueens solve 8 --u
expect 'easy medium hard' complete_line nqueens puzzle 8 --difficulty ''
expect '' complete_line nqueens grade 8 ''
expect '--checkpoint --checkpoint-ms' complete_line nqueens-count 8 --ch

# The service links no MPI. The library keeps to its prefix, and has no writable globals.
expect '' awk '/libmpi/' <(ldd bin/nqueens)
# shellcheck disable=SC2016
expect '' awk 'NF == 3 && ($2 ~ /[TDR]/ && $3 !~ /^nqi?_/ || $2 ~ /[bBC]/)' <(nm lib*/libnqueens.a)

# A parent project fetches the library from a repository, which is made here from the working tree.
mkdir source
cp -r "$here"/../../{CMakeLists.txt,openapi.yaml,core,server} source
git -C source init -q -b main
git -C source add .
git -C source -c user.name=test -c user.email=test@example.org commit -qm Sources
cmake -S "$here/parent" -B parent -DREPOSITORY="file://$prefix/source" >/dev/null
cmake --build parent --parallel "$(nproc)" >/dev/null
expect '04752613 of 92' parent/example
expect '' awk '/NEEDED/ && !/libc\.so/' <(readelf -d parent/example)
cmake --install parent --prefix by-parent >/dev/null
[[ ! -e by-parent ]]

# Installed programs find a shared library, whether its folder is given as relative or absolute.
for folder in lib/deeper "$prefix/elsewhere"; do
    cmake -S source -B shared -DBUILD_SHARED_LIBS=ON -DNQUEENS_MPI=OFF -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_INSTALL_LIBDIR:PATH="$folder" >/dev/null
    cmake --build shared --parallel "$(nproc)" >/dev/null
    cmake --install shared --prefix "$prefix/with-shared" >/dev/null
    expect '{"n":4,"complete":true,"count":2,"unique":1}' with-shared/bin/nqueens-count 4
    rm -r with-shared
done
echo "The installed programs and library work."
