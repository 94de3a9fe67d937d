#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder's image.
set -eu
root=${AUTOGRADER:-/autograder}
source=$root/source
tool=$source/plot-tiles

# This is the system's Python, which on Gradescope's default Ubuntu 22.04 is Python 3.10.
python=/usr/bin/python3
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    apt-get install -y python3 python3-venv
fi
"$python" --version

# The packages go outside `source`, which submissions can't read.
if [ -f "$source/requirements.txt" ]; then
    umask 022
    "$python" -m venv "$root/venv"
    "$root/venv/bin/pip" install --requirement "$source/requirements.txt"
fi

# Submissions run as this user, to whom the cases and the binary that solves them are closed.
id student >/dev/null 2>&1 || useradd --system --user-group --no-create-home student
chmod u+x "$tool"
chmod -R go= "$source"

# A mistake in the cases, or a binary for another system, shows now and not on the first submission.
"$tool" sweep --cases "$source/cases.csv" -- "$tool" solve
