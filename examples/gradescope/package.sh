#!/bin/sh
# Usage: package.sh [ZIP] [BINARY]
# Zips this autograder with a plot-tiles binary, by default the installed one.
set -eu
here=$(dirname "$0")
archive=${1:-autograder.zip}
binary=${2:-$(command -v plot-tiles || true)}
refuse() { echo "package.sh: $1" >&2 && exit 2; }

[ -f "$binary" ] || refuse "no binary: install plot-tiles, or name one after the zip"
# Gradescope's default machine is Ubuntu 22.04 on x86-64. These bytes are ELF's mark and processor.
case $(od -An -tx1 -N20 "$binary" | tr -d ' \n') in
7f454c46*3e00) ;;
*) refuse "$binary is not for Linux on x86-64: build it there, or in an Ubuntu 22.04 container" ;;
esac
if LC_ALL=C grep -aEq 'GLIBC_2\.(3[6-9]|[4-9][0-9])' "$binary"; then
    refuse "$binary needs a glibc newer than 2.35: build it on Ubuntu 22.04, or for musl"
fi

staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT
cp "$here/setup.sh" "$here/run_autograder" "$here/cases.csv" "$staged"
cp "$binary" "$staged/plot-tiles"
chmod +x "$staged/setup.sh" "$staged/run_autograder" "$staged/plot-tiles"
python3 -m zipfile -c "$archive" "$staged"/*
echo "Wrote $archive. Upload it under Configure Autograder."
