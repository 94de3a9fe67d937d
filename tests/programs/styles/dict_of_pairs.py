import sys

data = sys.stdin.read().split()
side = 1 << int(data[0])
missing = (int(data[1]), int(data[2]))
cells = {}
cells[missing] = -1


def cover(corner, width, gone):
    if width == 1:
        return
    w = width // 2
    number = (len(cells) - 1) // 3
    todo = []
    for dr, dc in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        r = corner[0] + dr * w
        c = corner[1] + dc * w
        if r <= gone[0] < r + w and c <= gone[1] < c + w:
            todo.append(((r, c), gone))
        else:
            inner = (corner[0] + w - 1 + dr, corner[1] + w - 1 + dc)
            cells[inner] = number
            todo.append(((r, c), inner))
    for start, taken in todo:
        cover(start, w, taken)


cover((0, 0), side, missing)
for r in range(side):
    print(" ".join(format(cells[r, c], "02d") for c in range(side)))
