def tile(n, i, j, row_off=0, col_off=0):
    # i and j count from this block's own corner
    global current
    if n == 0:
        return
    m = 2 ** (n - 1)
    holes = {(0, 0): (m - 1, m - 1), (0, 1): (m - 1, 0), (1, 0): (0, m - 1), (1, 1): (0, 0)}
    for (a, b), (p, q) in holes.items():
        if (a, b) != (i // m, j // m):
            grid[row_off + a * m + p][col_off + b * m + q] = str(current).zfill(2)
    current += 1
    holes[i // m, j // m] = (i % m, j % m)
    for (a, b), (p, q) in holes.items():
        tile(n - 1, p, q, row_off=row_off + a * m, col_off=col_off + b * m)


n = int(input())
i, j = map(int, input().split())
current = 0
grid = [[".."] * 2**n for _ in range(2**n)]
grid[i][j] = "-1"
tile(n, i, j)
for row in grid:
    print(" ".join(row))
