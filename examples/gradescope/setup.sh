#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder's image.
set -eu
source=${AUTOGRADER:-/autograder}/source
tool=$source/plot-tiles
if ! command -v python3 >/dev/null; then
    apt-get update
    apt-get install -y python3
fi

# Submissions run as this user, to whom the cases and the binary that solves them are closed.
id student >/dev/null 2>&1 || useradd --system --user-group --no-create-home student
chmod u+x "$tool"
chmod -R go= "$source"

# A mistake in the cases, or a binary for another system, shows now and not on the first submission.
"$tool" sweep --cases "$source/cases.csv" -- "$tool" solve
