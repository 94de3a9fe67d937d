def is_free(x, y, size):
    for i in range(x, x + size):
        for j in range(y, y + size):
            if arr[i][j] != 0:
                return False
    return True


def tile(x, y, size):
    global cnt
    cnt += 1
    s = size // 2
    if is_free(x, y, s):
        arr[x + s - 1][y + s - 1] = cnt
    if is_free(x, y + s, s):
        arr[x + s - 1][y + s] = cnt
    if is_free(x + s, y, s):
        arr[x + s][y + s - 1] = cnt
    if is_free(x + s, y + s, s):
        arr[x + s][y + s] = cnt
    if size == 2:
        return
    tile(x, y, s)
    tile(x, y + s, s)
    tile(x + s, y, s)
    tile(x + s, y + s, s)


k = int(input())
a, b = map(int, input().split())
arr = [[0 for _ in range(2**k)] for _ in range(2**k)]
arr[a][b] = -1
cnt = 0
tile(0, 0, 2**k)
# 0 means empty, so the tiles count from 1 until they are printed
for row in arr:
    print(" ".join("%02d" % (v - 1 if v > 0 else v) for v in row))
