#!/bin/sh
# Redraws the gallery in output/, or in the folder given. Set PLOT_TILES to use a built binary.
set -eu
examples=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:-$examples/../output}"
cd "${1:-$examples/../output}"
if [ -z "${PLOT_TILES:-}" ]; then
    tool() { cargo run --quiet --manifest-path "$examples/../Cargo.toml" -- "$@"; }
else
    tool() { "$PLOT_TILES" "$@"; }
fi
sample() { tool "$@" -n 3 --hole 1,2; }

sample draw -o tiling.png -o tiling.svg
sample frames -o .
sample frames --captions --size 480 -o proof.gif
sample frames --depth all --captions --size 480 -o steps.gif
sample frames --depth all --title "Tiling by induction" -o player.html
sample draw --palette grey --labels --axes --dividers -o print.png
sample draw --dialect textbook --labels --axes --levels 0 -o question.png
sample draw --dialect textbook --labels --axes --levels 1 --dividers -o answer.png
tool frames -n 4 --hole 10,10 --sequence levels --size 480 -o levels.gif
for palette in distinct level orientation grey outline; do
    tool -n 4 --hole 10,10 --palette $palette --cell 20 -o palette-$palette.png
done

# These two find faults, and so end with 1.
tool check "$examples/broken.txt" --cell 56 -o faults.png >/dev/null || [ $? = 1 ]
if python3 -c '' 2>/dev/null; then
    tool sweep --timeout 60 -o map.png -- python3 "$examples/buggy.py" >/dev/null || [ $? = 1 ]
else
    echo "map.png needs python3, and was not redrawn" >&2
fi
