"""Right, but it waits for a key at the end."""

import itertools
import sys

n, hole_row, hole_col = map(int, sys.stdin.read().split())
board = [[-1] * 2**n for _ in range(2**n)]
numbers = itertools.count()


def tile(top: int, left: int, side: int, hole: tuple[int, int]) -> None:
    if side == 1:
        return
    number, half = next(numbers), side // 2
    for down, right in itertools.product((0, 1), repeat=2):
        row, col = top + down * half, left + right * half
        if row <= hole[0] < row + half and col <= hole[1] < col + half:
            tile(row, col, half, hole)
        else:
            centre = (top + half - 1 + down, left + half - 1 + right)
            board[centre[0]][centre[1]] = number
            tile(row, col, half, centre)


tile(0, 0, 2**n, (hole_row, hole_col))
for cells in board:
    print(*(f"{cell:02}" for cell in cells))
input("Press Enter")
