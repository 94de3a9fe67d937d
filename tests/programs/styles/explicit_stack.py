n = int(input())
a, b = map(int, input().split())
size = 2**n
g = []
for _ in range(size):
    g.append([0] * size)
g[a][b] = -1

num = 0
stack = [(0, 0, size, a, b)]
while stack:
    r, c, s, a, b = stack.pop()
    h = s // 2
    parts = []
    for dr in range(2):
        for dc in range(2):
            pr, pc = r + h - 1 + dr, c + h - 1 + dc
            if (a >= r + h) == dr and (b >= c + h) == dc:
                pr, pc = a, b
            else:
                g[pr][pc] = num
            parts.append((r + dr * h, c + dc * h, h, pr, pc))
    num += 1
    if h > 1:
        stack.extend(reversed(parts))

for r in range(size):
    for c in range(size):
        print("%02d" % g[r][c], end=" " if c < size - 1 else "\n")
