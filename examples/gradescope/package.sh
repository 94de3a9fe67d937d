#!/bin/sh
# Usage: package.sh [ZIP] [WHEEL|BINARY]
# Zips this autograder with the plot-tiles binary of a manylinux wheel, by default the installed one.
set -eu
here=$(dirname "$0")
archive=${1:-autograder.zip}
build=${2:-$(command -v plot-tiles || true)}
refuse() {
    echo "package.sh: $1" >&2
    echo "After the zip, name the manylinux x86_64 wheel. docs/releasing.md says how to build it." >&2
    exit 2
}

[ -f "$build" ] || refuse "found no ${build:-installed plot-tiles}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
staged=$scratch/autograder
mkdir "$staged"
case $build in
*.whl)
    python3 -m zipfile -e "$build" "$scratch/wheel" 2>/dev/null || refuse "$build is not a wheel"
    cp "$scratch"/wheel/*.data/scripts/plot-tiles "$staged" 2>/dev/null ||
        refuse "$build has no plot-tiles for Linux"
    ;;
*) cp "$build" "$staged/plot-tiles" ;;
esac

# Gradescope's default machine is Ubuntu 22.04 on x86-64. These bytes are ELF's mark and processor.
case $(od -An -tx1 -N20 "$staged/plot-tiles" | tr -d ' \n') in
7f454c46*3e00) ;;
*) refuse "$build is not for Linux on x86-64" ;;
esac
if LC_ALL=C grep -aEq 'GLIBC_2\.(3[6-9]|[4-9][0-9])' "$staged/plot-tiles"; then
    refuse "$build needs a glibc newer than 2.35"
fi

cp "$here/setup.sh" "$here/run_autograder" "$here/cases.csv" "$staged"
[ ! -f "$here/requirements.txt" ] || cp "$here/requirements.txt" "$staged"
chmod +x "$staged/setup.sh" "$staged/run_autograder" "$staged/plot-tiles"
python3 -m zipfile -c "$archive" "$staged"/*
echo "Wrote $archive. Upload it under Configure Autograder."
