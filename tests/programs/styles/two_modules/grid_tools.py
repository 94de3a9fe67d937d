tiles = 0


def start(size, i, j):
    global grid
    grid = [[0] * size for _ in range(size)]
    grid[i][j] = -1


def middle(r, c):
    return [(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)]


def inside(cell, corner, size):
    return 0 <= cell[0] - corner[0] < size and 0 <= cell[1] - corner[1] < size


def add_tile(cells):
    global tiles
    for i, j in cells:
        grid[i][j] = tiles
    tiles += 1


def show():
    for row in grid:
        print(" ".join("{:02d}".format(v) for v in row))
