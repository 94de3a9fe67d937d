"""A solution with one wrong word in it, which the three samples don't show."""

size = 2 ** int(input())
gap_row, gap_col = map(int, input().split())
grid = [[0] * size for _ in range(size)]
count = 0


def fill(top: int, left: int, side: int, row: int, col: int) -> None:
    global count
    if side == 1:
        return
    half = side // 2
    mid_row, mid_col = top + half, left + half
    gaps = [(r, c) for r in (mid_row - 1, mid_row) for c in (mid_col - 1, mid_col)]
    quadrant = 2 * (row >= mid_row) + (col >= mid_col)
    for r, c in gaps[:quadrant] + gaps[quadrant + 1 :]:
        grid[r][c] = count
    count += 1

    # The bug: a gap in the bottom-left quadrant is passed on with `left` in place of `col`.
    gaps[quadrant] = (row, left) if quadrant == 2 else (row, col)
    fill(top, left, half, *gaps[0])
    fill(top, mid_col, half, *gaps[1])
    fill(mid_row, left, half, *gaps[2])
    fill(mid_row, mid_col, half, *gaps[3])


fill(0, 0, size, gap_row, gap_col)
grid[gap_row][gap_col] = -1
print("\n".join(" ".join(f"{cell:02}" for cell in line) for line in grid))
