#!/bin/sh
# Gradescope runs this once, when it builds the autograder's image.
set -eu
source=${AUTOGRADER:-/autograder}/source
tool=$source/plot-tiles
if ! command -v python3 >/dev/null; then
    apt-get update
    apt-get install -y python3
fi
chmod +x "$tool"
# A mistake in the cases, or a binary for another system, shows now and not on the first submission.
"$tool" sweep --cases "$source/cases.csv" -- "$tool" solve
