def tromino(B, cy, cx, d, y, x, t):
    # cy, cx is the square just below and right of the centre; d is half the side
    nw, ne, sw, se = (cy - 1, cx - 1), (cy - 1, cx), (cy, cx - 1), (cy, cx)
    if y < cy and x < cx:
        B[cy - 1][cx], B[cy][cx - 1], B[cy][cx] = t, t, t
        nw = (y, x)
    elif y < cy:
        B[cy - 1][cx - 1], B[cy][cx - 1], B[cy][cx] = t, t, t
        ne = (y, x)
    elif x < cx:
        B[cy - 1][cx - 1] = B[cy - 1][cx] = B[cy][cx] = t
        sw = (y, x)
    else:
        B[cy - 1][cx - 1] = B[cy - 1][cx] = B[cy][cx - 1] = t
        se = (y, x)
    t += 1
    if d > 1:
        e = d // 2
        t = tromino(B, cy - e, cx - e, e, *nw, t)
        t = tromino(B, cy - e, cx + e, e, *ne, t)
        t = tromino(B, cy + e, cx - e, e, *sw, t)
        t = tromino(B, cy + e, cx + e, e, *se, t)
    return t


n = int(input())
y, x = map(int, input().split())
d = 2 ** (n - 1)
B = [[-1] * (2 * d) for _ in range(2 * d)]
tromino(B, d, d, d, y, x, 0)
for row in B:
    print(*("%02d" % v for v in row))
