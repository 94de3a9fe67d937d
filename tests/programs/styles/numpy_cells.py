import numpy as np

n = int(input())
i, j = [int(s) for s in input().split()]
A = np.zeros((2**n, 2**n), dtype=int)
A[i, j] = -1
t = 0


def rec(r, c, s, i, j):
    global t
    if s == 2:
        for a in range(r, r + 2):
            for b in range(c, c + 2):
                if a != i or b != j:
                    A[a][b] = t
        t += 1
        return
    s = s // 2
    calls = []
    for a in range(2):
        for b in range(2):
            if (i - r) // s == a and (j - c) // s == b:
                calls.append((r + a * s, c + b * s, s, i, j))
            else:
                A[r + s - 1 + a, c + s - 1 + b] = t
                calls.append((r + a * s, c + b * s, s, r + s - 1 + a, c + s - 1 + b))
    t += 1
    for call in calls:
        rec(*call)


rec(0, 0, 2**n, i, j)
for line in A:
    print(" ".join(f"{v:02d}" for v in line))
