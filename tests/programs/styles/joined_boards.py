def build(n, i, j, mark, first):
    """A new 2^n board with mark at i, j and tiles numbered from first."""
    if n == 0:
        return [[mark]]
    m = 2 ** (n - 1)
    each = (m * m - 1) // 3
    parts = []
    for q in range(4):
        a, b = divmod(q, 2)
        start = first + 1 + q * each
        if (i // m, j // m) == (a, b):
            parts.append(build(n - 1, i % m, j % m, mark, start))
        else:
            parts.append(build(n - 1, (1 - a) * (m - 1), (1 - b) * (m - 1), first, start))
    upper = [x + y for x, y in zip(parts[0], parts[1])]
    lower = [x + y for x, y in zip(parts[2], parts[3])]
    return upper + lower


n = int(input())
i, j = map(int, input().split())
for row in build(n, i, j, -1, 0):
    print(" ".join("%02d" % v for v in row))
