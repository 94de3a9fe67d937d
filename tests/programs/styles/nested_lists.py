n = int(input())
hr, hc = map(int, input().split())
size = 2**n
board = [[0] * size for _ in range(size)]
board[hr][hc] = -1
count = 0


def tile(top, left, size, hr, hc):
    global count
    if size == 1:
        return
    half = size // 2
    mr = top + half
    mc = left + half
    label = count
    count += 1

    # the middle tile
    holes = [(mr - 1, mc - 1), (mr - 1, mc), (mr, mc - 1), (mr, mc)]
    if hr < mr and hc < mc:
        holes[0] = (hr, hc)
    else:
        board[mr - 1][mc - 1] = label
    if hr < mr and hc >= mc:
        holes[1] = (hr, hc)
    else:
        board[mr - 1][mc] = label
    if hr >= mr and hc < mc:
        holes[2] = (hr, hc)
    else:
        board[mr][mc - 1] = label
    if hr >= mr and hc >= mc:
        holes[3] = (hr, hc)
    else:
        board[mr][mc] = label

    tile(top, left, half, holes[0][0], holes[0][1])
    tile(top, mc, half, holes[1][0], holes[1][1])
    tile(mr, left, half, holes[2][0], holes[2][1])
    tile(mr, mc, half, holes[3][0], holes[3][1])


tile(0, 0, size, hr, hc)
for row in board:
    print(" ".join("%02d" % x for x in row))
