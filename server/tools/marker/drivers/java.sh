# shellcheck shell=sh
# These are the steps for Java. languages.h describes them.
java() {
    exec "$TOOL" -Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8 \
        -Dstdout.encoding=UTF-8 -Djava.io.tmpdir="$TMPDIR" "$@"
}

case $1 in
locate)
    # javac may be a shim or a link, so it is asked where its kit lies.
    home=$(javac -J-XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
    [ -n "$home" ] && printf '%s\n' "TOOL=$home/bin/java" "$home"
    ;;
build) java -XX:TieredStopAtLevel=1 "$DRIVERS/Driver.java" "$@" ;;
call | run) java -cp "$BUILD" NQueensDriver "$@" ;;
esac
