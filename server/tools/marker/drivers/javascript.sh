# shellcheck shell=sh
# These are the steps for JavaScript. languages.h describes them.
case $1 in
locate)
    # node may be a shim or a link, so it is asked where it lies. Packages that are installed for
    # all programs, such as lodash, are in the folders of NODE_PATH.
    exec node -p 'const lib = path.resolve(process.execPath, "../../lib");
        const own = (process.env.NODE_PATH ?? "").split(":").filter(path.isAbsolute);
        const all = [...own, lib + "/node_modules", "/usr/local/lib/node_modules", "/usr/share/nodejs"];
        ["TOOL=" + process.execPath, "NODE_PATH=" + all.join(":"), process.execPath, lib, ...all].join("\n")'
    ;;
build | call) exec "$TOOL" -r "$DRIVERS/preload.cjs" "$DRIVERS/driver.cjs" "$@" ;;
run) exec "$TOOL" -r "$DRIVERS/preload.cjs" "$SOURCES/$ENTRY" "$2" ;;
esac
