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

# The gallery's own commands, with a PNG for the screen in place of each PDF.
eval "$(sed -n '/^```sh$/,/^```$/p' "$examples/../docs/gallery.md" |
    sed -e '/^```/d' -e 's/^plot-tiles/tool/' -e 's|examples/|"$examples"/|g' \
        -e 's/\.pdf$/.png --dpi 120/')"

tool -n 3 --hole 1,2 -o tiling.png -o tiling.svg
tool frames -n 3 --hole 1,2 -o .
tool frames -n 3 --hole 1,2 --depth all --title "Tiling by induction" -o player.html
for palette in distinct level orientation grey outline; do
    tool -n 4 --hole 10,10 --palette $palette --cell 20 -o palette-$palette.png
done

# These two find faults, and so end with 1.
tool check "$examples/broken.txt" --cell 56 -o faults.png >/dev/null || [ $? = 1 ]
if python3 -c '' 2>/dev/null; then
    tool sweep --max-n 3 --timeout 60 -o map.png -- python3 "$examples/buggy.py" >/dev/null || [ $? = 1 ]
else
    echo "map.png needs python3, and was not redrawn" >&2
fi
