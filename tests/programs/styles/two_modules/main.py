import grid_tools


def tile(r, c, size, hole):
    if size == 1:
        return
    half = size // 2
    corners = [(r, c), (r, c + half), (r + half, c), (r + half, c + half)]
    middle = grid_tools.middle(r + half, c + half)
    holes = []
    for corner, cell in zip(corners, middle):
        holes.append(hole if grid_tools.inside(hole, corner, half) else cell)
    grid_tools.add_tile([cell for cell in holes if cell != hole])
    for corner, cell in zip(corners, holes):
        tile(corner[0], corner[1], half, cell)


n = int(input())
i, j = map(int, input().split())
grid_tools.start(2**n, i, j)
tile(0, 0, 2**n, (i, j))
grid_tools.show()
