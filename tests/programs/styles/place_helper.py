def place(grid, a, b, c, num):
    grid[a[0]][a[1]] = num
    grid[b[0]][b[1]] = num
    grid[c[0]][c[1]] = num


def solve(grid, x, y, size, hole, num):
    """Tiles the square at x, y and returns the next free number."""
    if size < 2:
        return num
    h = size // 2
    tl = (x + h - 1, y + h - 1)
    tr = (x + h - 1, y + h)
    bl = (x + h, y + h - 1)
    br = (x + h, y + h)
    if hole[0] < x + h and hole[1] < y + h:
        place(grid, tr, bl, br, num)
        tl = hole
    elif hole[0] < x + h:
        place(grid, tl, bl, br, num)
        tr = hole
    elif hole[1] < y + h:
        place(grid, tl, tr, br, num)
        bl = hole
    else:
        place(grid, tl, tr, bl, num)
        br = hole
    num = solve(grid, x, y, h, tl, num + 1)
    num = solve(grid, x, y + h, h, tr, num)
    num = solve(grid, x + h, y, h, bl, num)
    num = solve(grid, x + h, y + h, h, br, num)
    return num


def main():
    n = int(input())
    i, j = input().split()
    grid = [[-1 for _ in range(2**n)] for _ in range(2**n)]
    solve(grid, 0, 0, 2**n, (int(i), int(j)), 0)
    for row in grid:
        print(" ".join(str(v).zfill(2) for v in row))


if __name__ == "__main__":
    main()
