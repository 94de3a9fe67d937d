tile_number = -1


def tile(board, r0, c0, r1, c1, hr, hc):
    """Rows r0..r1 and columns c0..c1, both ends included."""
    global tile_number
    if r0 >= r1:
        return
    tile_number += 1
    t = tile_number
    rm = (r0 + r1) // 2
    cm = (c0 + c1) // 2
    if hr <= rm and hc <= cm:
        tile(board, r0, c0, rm, cm, hr, hc)
    else:
        board[rm][cm] = t
        tile(board, r0, c0, rm, cm, rm, cm)
    if hr <= rm and hc > cm:
        tile(board, r0, cm + 1, rm, c1, hr, hc)
    else:
        board[rm][cm + 1] = t
        tile(board, r0, cm + 1, rm, c1, rm, cm + 1)
    if hr > rm and hc <= cm:
        tile(board, rm + 1, c0, r1, cm, hr, hc)
    else:
        board[rm + 1][cm] = t
        tile(board, rm + 1, c0, r1, cm, rm + 1, cm)
    if hr > rm and hc > cm:
        tile(board, rm + 1, cm + 1, r1, c1, hr, hc)
    else:
        board[rm + 1][cm + 1] = t
        tile(board, rm + 1, cm + 1, r1, c1, rm + 1, cm + 1)


n = int(input())
hr, hc = map(int, input().split())
last = 2**n - 1
board = [[0] * (last + 1) for _ in range(last + 1)]
tile(board, 0, 0, last, last, hr, hc)
board[hr][hc] = -1
for row in board:
    print(" ".join(f"{x:02d}" for x in row))
