N = 2 ** int(input())
y, x = map(int, input().split())
squares = [None] * (N * N)
squares[y * N + x] = -1


def go(start, length, hole, k):
    if length == 1:
        return k
    h = length // 2
    starts = [start, start + h, start + h * N, start + h * N + h]
    mid = starts[3]
    inner = [mid - N - 1, mid - N, mid - 1, mid]
    q = 0
    if hole // N >= mid // N:
        q += 2
    if hole % N >= mid % N:
        q += 1
    inner[q] = hole
    for p in inner:
        if p != hole:
            squares[p] = k
    k += 1
    for s, p in zip(starts, inner):
        k = go(s, h, p, k)
    return k


go(0, N, y * N + x, 0)
for r in range(N):
    print(" ".join("%02d" % v for v in squares[r * N : (r + 1) * N]))
