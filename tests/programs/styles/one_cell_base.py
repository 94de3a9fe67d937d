# Each call is told what its missing square holds, and the 1x1 case writes it.
counter = [0]


def fill(table, r, c, size, mr, mc, value):
    if size == 1:
        table[r][c] = value
        return
    mine = counter[0]
    counter[0] += 1
    h = size // 2
    for i in (0, 1):
        for j in (0, 1):
            top, left = r + i * h, c + j * h
            if top <= mr < top + h and left <= mc < left + h:
                fill(table, top, left, h, mr, mc, value)
            else:
                fill(table, top, left, h, r + h - 1 + i, c + h - 1 + j, mine)


n = int(input())
mr, mc = map(int, input().split())
table = [[0] * 2**n for _ in range(2**n)]
fill(table, 0, 0, 2**n, mr, mc, -1)
for row in table:
    print(" ".join("%02d" % v for v in row))
