# shellcheck shell=sh
# These are the steps for C and C++, and $0 is cc or c++. languages.h describes them.

# A compiler cache is passed over, because it needs the user's home folder.
locate() {
    IFS=:
    for folder in $PATH; do
        [ -x "$folder/$0" ] || continue
        real=$(readlink -f "$folder/$0")
        case $real in *ccache) continue ;; esac
        echo "TOOL=$folder/$0"
        for part in bin include lib lib64 libexec "$("$folder/$0" -dumpmachine)"; do
            [ -z "$part" ] || echo "${real%/*/*}/$part"
        done
        return
    done
}

# Nothing is optimised, because that is how students try their code. For example, a missing return
# is often harmless without optimisation, and a crash with it.
compile() {
    # shellcheck disable=SC2086 # The variables hold several flags.
    "$TOOL" -w -fpermissive -pthread -DONLINE_JUDGE -Dscanf_s=scanf -Dprintf_s=printf $flags $MACROS \
        -idirafter "$BUILD" -o "$BUILD/program" "$@" -lm
}

# `retry_if PATTERN ARGUMENT...` compiles again if the first try's first error matches the pattern.
retry_if() {
    grep -m 1 -E 'error:|undefined reference' "$BUILD/errors" | grep -qE "$1" &&
        shift && compile "$@" 2>/dev/null
}

# Code that the student's own compiler accepted should build here too, so each known difference
# gets a retry. The errors that are shown are those of the first try, without our folders' names.
compile_or_retry() {
    compile "$@" 2>"$BUILD/errors" && return
    sed -E 's,/[^ :]*/(sources|drivers)/,,; s,^\./,,' "$BUILD/errors" >&2
    # The headers that LeetCode supplies may clash with the file's own names.
    [ -n "$MACROS" ] && retry_if error -DNOTHING_SUPPLIED "$@" && return
    # Optimisation needs no definition of an inline function, or of a static const passed to min.
    retry_if 'undefined reference' -O1 "$@" && return
    if [ "$0" = cc ]; then
        retry_if 'undefined reference|bool' -fgnu89-inline -include conio.h -include stdbool.h "$@"
        return
    fi
    # Names such as size and data clash with the standard library's from C++17 on.
    retry_if 'ambiguous|ISO C\+\+17' -std=gnu++14 "$@" ||
        retry_if 'declared|member|match|consteval|\bthis\b' -std=gnu++2b -include bits/stdc++.h "$@"
}

build() {
    cd "$SOURCES" && "$TOOL" -dumpversion >/dev/null || exit
    # A header may lie in any of the submission's folders.
    CPATH=$(find . -type d | tr '\n' :)
    export CPATH
    for header in conio.h windows.h Windows.h stdafx.h pch.h; do
        echo "#include \"$DRIVERS/windows.h\"" >"$BUILD/$header"
    done
    printf '#include <iostream>\nusing namespace std;\n' >"$BUILD/iostream.h"
    if [ "$0" = c++ ]; then
        flags='-std=gnu++20 -fno-access-control'
        # C++ refuses the "void main" that older compilers allowed.
        find . -type f -exec sed -i 's/\bvoid\s\+main\s*(/int main(/' {} + 2>/dev/null
    else
        flags=-std=gnu17
    fi
    if grep -rq 'omp\.h' .; then
        flags="$flags -fopenmp"
    fi

    for file; do # With ./ before it, no file's name looks like a flag.
        shift
        set -- "$@" "./$file"
    done
    answer=error
    [ "$0" = c++ ] && driver=driver.cpp || driver=driver.c
    if [ -z "$MACROS" ]; then
        compile_or_retry "./$ENTRY" "$@" && answer=program
    elif compile_or_retry -DSUBMISSION="\"$SOURCES/$ENTRY\"" "$DRIVERS/$driver" "$@"; then
        answer=function
    else # If the driver cannot call the function, the file's own main may do so.
        retry_if "$driver:[0-9:]* error" "./$ENTRY" "$@" && answer=program
    fi
    echo "$answer $ENTRY" >&3
}

case $1 in
locate) locate ;;
build) shift && build "$@" ;;
call | run) exec "$BUILD/program" "$2" ;;
esac
