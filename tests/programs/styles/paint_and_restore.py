def tile(r, c, size, hr, hc):
    global number
    if size == 1:
        return
    h = size // 2
    # paint all four middle squares, then put back the one on the hole's side
    kr = r + h - 1 if hr < r + h else r + h
    kc = c + h - 1 if hc < c + h else c + h
    old = board[kr][kc]
    board[r + h - 1][c + h - 1 : c + h + 1] = [number, number]
    board[r + h][c + h - 1 : c + h + 1] = [number, number]
    board[kr][kc] = old
    number += 1
    for a in (0, 1):
        for b in (0, 1):
            spot = (r + h - 1 + a, c + h - 1 + b)
            if spot == (kr, kc):
                spot = (hr, hc)
            tile(r + a * h, c + b * h, h, spot[0], spot[1])


n = int(input())
hr, hc = map(int, input().split())
board = [[0] * 2**n for _ in range(2**n)]
board[hr][hc] = -1
number = 0
tile(0, 0, 2**n, hr, hc)
for row in board:
    print(" ".join("%02d" % v for v in row))
