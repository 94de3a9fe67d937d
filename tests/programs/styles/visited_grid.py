n = int(input())
hole_r, hole_c = map(int, input().split())
dim = 2**n
visited = [[False] * dim for _ in range(dim)]
depths = [[0] * dim for _ in range(dim)]
labels = [[0] * dim for _ in range(dim)]
visited[hole_r][hole_c] = True
labels[hole_r][hole_c] = -1


def find_taken(r, c, size):
    for i in range(r, r + size):
        for j in range(c, c + size):
            if visited[i][j]:
                return i, j


def solve(r, c, size, label, depth):
    if size == 1:
        return label
    half = size // 2
    tr, tc = find_taken(r, c, size)
    for i in (r + half - 1, r + half):
        for j in (c + half - 1, c + half):
            if (i < r + half) != (tr < r + half) or (j < c + half) != (tc < c + half):
                visited[i][j] = True
                depths[i][j] = depth
                labels[i][j] = label
    label += 1
    for i in (r, r + half):
        for j in (c, c + half):
            label = solve(i, j, half, label, depth + 1)
    return label


solve(0, 0, dim, 0, 0)
for row in labels:
    print(" ".join("%02d" % v for v in row))
