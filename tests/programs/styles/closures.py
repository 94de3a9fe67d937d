def tiling(n, hole):
    out = [[0] * (1 << n) for _ in range(1 << n)]
    used = 0

    def put(cells):
        nonlocal used
        for r, c in cells:
            out[r][c] = used
        used += 1

    def level(k, r, c, gap):
        if k == 0:
            return
        step = 1 << (k - 1)
        which = 2 * (gap[0] >= r + step) + (gap[1] >= c + step)
        gaps = [(r + step - 1 + q // 2, c + step - 1 + q % 2) for q in range(4)]
        put(gaps[:which] + gaps[which + 1 :])
        gaps[which] = gap
        for q in range(4):
            level(k - 1, r + q // 2 * step, c + q % 2 * step, gaps[q])

    level(n, 0, 0, hole)
    out[hole[0]][hole[1]] = -1
    return out


n = int(input())
hole = tuple(map(int, input().split()))
print("\n".join(" ".join("%02d" % v for v in row) for row in tiling(n, hole)))
