import itertools

import numpy as np

EMPTY = -2
numbers = itertools.count()


def fill(block):
    m = len(block) // 2
    if m == 0:
        return
    r, c = np.argwhere(block != EMPTY)[0]
    number = next(numbers)
    # a domino in the half without the hole, and one more square
    full_row = m if r < m else m - 1
    other_row = m - 1 if r < m else m
    other_col = m if c < m else m - 1
    block[full_row, m - 1 : m + 1] = number
    block[other_row, other_col] = number
    fill(block[:m, :m])
    fill(block[:m, m:])
    fill(block[m:, :m])
    fill(block[m:, m:])


n = int(input())
row, col = map(int, input().split())
floor = np.full((2**n, 2**n), EMPTY)
floor[row, col] = -1
fill(floor)
for line in floor.tolist():
    print(*["%02d" % v for v in line])
