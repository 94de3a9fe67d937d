#!/bin/sh
# Builds handout.md and its ten figures in the folder given, all in the look of style.toml.
# Set PLOT_TILES to use a binary that is not on the path.
set -eu
style=$(dirname "$0")/style.toml
out=${1:?name a folder for the handout}
tool=${PLOT_TILES:-plot-tiles}

"$tool" frames -n 3 --hole 1,2 --style "$style" -o "$out/images/" --describe "$out/steps.md"
"$tool" draw -n 3 --hole 1,2 --style "$style" --labels -o "$out/images/answer.png" \
    --describe "$out/answer.md"

cat >"$out/handout.md" <<END
# Covering a board with triominoes

A triomino is three squares in the shape of an L. Take a board whose side is a power of two, and
remove any one square. We will show that triominoes can cover the rest exactly.

## The idea

A 2×2 board that lacks a square is one triomino. A larger board is four smaller ones, and a single
triomino makes each of them lack a square.

$(cat "$out/steps.md")

## Your task

Write a program that reads the board's size and the missing square, and prints a number for each
square. Give the missing square -1. Number the triominoes from 0: first the one at the centre, and
then those of each quarter in reading order.

$(cat "$out/answer.md")
END
rm "$out/steps.md" "$out/answer.md"
