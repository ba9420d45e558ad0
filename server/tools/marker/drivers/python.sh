# shellcheck shell=sh
# These are the steps for Python. languages.h describes them.
step=$1
shift
case $step in
locate)
    # python3 may be pyenv's shim, or part of a virtual environment, so Python itself is asked.
    exec python3 -c 'import site, sys
print("TOOL=" + sys.executable)
for prefix in sys.prefix, sys.base_prefix:
    for part in "bin", "lib", "lib64", "pyvenv.cfg":
        print(prefix + "/" + part)
if site.ENABLE_USER_SITE:
    print("PYTHONUSERBASE=" + site.getuserbase())
    print(site.getusersitepackages())'
    ;;
esac

# Python loads sitecustomize.py from this path before anything else.
export PYTHONPATH="$DRIVERS:$SOURCES${PYTHONPATH:+:$PYTHONPATH}"
if grep -rqE 'multiprocessing|ProcessPool|joblib' "$SOURCES"; then
    export USES_PROCESSES=yes
fi
if grep -rqE '^class Solution\b' "$SOURCES"; then
    export HAS_LEETCODE_CLASS=yes
fi
case $step in
build | call) exec "$TOOL" -B -X utf8 "$DRIVERS/driver.py" "$step" "$@" ;;
run) exec "$TOOL" -B -X utf8 "$SOURCES/$ENTRY" "$1" ;;
esac
