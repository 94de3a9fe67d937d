import sys

CLOCKWISE = [(0, 0), (0, 1), (1, 1), (1, 0)]


def pave(yard, top, left, size, statue, stone):
    if size == 1:
        return stone
    half = size // 2
    centre = []
    for down, across in CLOCKWISE:
        y = top + down * half
        x = left + across * half
        if y <= statue[0] < y + half and x <= statue[1] < x + half:
            stone = pave(yard, y, x, half, statue, stone)
        else:
            spot = [top + half - 1 + down, left + half - 1 + across]
            centre.append(spot)
            stone = pave(yard, y, x, half, spot, stone)
    for y, x in centre:
        row = yard[y]
        row[x] = stone
    return stone + 1


n = int(sys.stdin.readline())
statue = [int(word) for word in sys.stdin.readline().split()]
print("debug: n is", n, "and the hole is", statue, file=sys.stderr)
yard = [[None] * 2**n for _ in range(2**n)]
pave(yard, 0, 0, 2**n, statue, 0)
for row in yard:
    sys.stdout.write(" ".join("-1" if v is None else "%02d" % v for v in row) + "\n")
