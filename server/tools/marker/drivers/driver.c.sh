# shellcheck shell=sh
# These are the steps for C and C++, and $0 is cc or c++. languages.h describes them.

# A compiler cache is passed over, because it needs the user's home folder.
locate() {
    IFS=:
    for folder in $PATH; do
        real=$(readlink -f "$folder/$0") && [ -x "$real" ] || continue
        case $real in *ccache) continue ;; esac
        prefix=${real%/*/*}
        printf '%s\n' "TOOL=$folder/$0" "$prefix/bin" "$prefix/include" "$prefix"/lib* "$prefix"/*-linux-*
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

# The first try has the headers that LeetCode supplies, and its errors are the ones that are shown.
compile_or_retry() {
    compile -DSUPPLIED "$@" 2>"$BUILD/errors" && return
    cat "$BUILD/errors" >&2
    exec 2>/dev/null
    # Optimisation removes the need to define a static const that is passed to min.
    grep -q 'undefined reference' "$BUILD/errors" && compile -DSUPPLIED -O1 "$@" && return
    # The supplied headers may clash with the file's own names.
    [ -n "$MACROS" ] && compile "$@" && return
    [ "$0" = c++ ] || return
    # Names such as size and data clash with the standard library's from C++17 on.
    grep -qE 'ambiguous|ISO C\+\+17' "$BUILD/errors" && compile -std=gnu++14 "$@" && return
    # A missing semicolon or bracket is an error in C++23 too.
    ! grep -m 1 error: "$BUILD/errors" | grep -qE 'expected .{1,3} (or .{1,3} )?(before|at end)' &&
        compile -DSUPPLIED -std=gnu++2b "$@"
}

build() {
    cd "$SOURCES" && "$TOOL" -dumpversion >/dev/null || exit
    CPATH=$(find . -type d | tr '\n' :)
    export CPATH
    for header in conio.h windows.h Windows.h stdafx.h pch.h; do
        echo "#include \"$DRIVERS/windows.h\"" >"$BUILD/$header"
    done
    printf '#include <iostream>\nusing namespace std;\n' >"$BUILD/iostream.h"
    if [ "$0" = c++ ]; then
        flags='-std=gnu++20 -fno-access-control'
        find . -type f -exec sed -i 's/\bvoid\s\+main\s*(/int main(/' {} + 2>/dev/null
    else
        flags='-std=gnu17 -fgnu89-inline' # A plain inline function then gets a definition.
    fi
    if grep -rq 'omp\.h' .; then
        flags="$flags -fopenmp"
    fi

    for file; do # With ./ before it, no file's name looks like a flag.
        shift
        set -- "$@" "./$file"
    done
    if [ -z "$MACROS" ]; then
        compile_or_retry "./$ENTRY" "$@" && echo "program $ENTRY" >&3
    else
        [ "$0" = c++ ] && driver=driver.cpp || driver=driver.c
        compile_or_retry -DSUBMISSION="<$ENTRY>" "$DRIVERS/$driver" "$@" && echo "function $ENTRY" >&3
    fi || echo error >&3
}

case $1 in
locate) locate ;;
build) shift && build "$@" ;;
call | run) exec "$BUILD/program" "$2" ;;
esac
