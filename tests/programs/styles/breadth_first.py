from collections import deque, namedtuple

Job = namedtuple("Job", "top left size hole")

n = int(input("Enter n: "))
i, j = map(int, input("Enter the missing square: ").split())
print()
result = [[None] * 2**n for _ in range(2**n)]
result[i][j] = -1
queue = deque([Job(0, 0, 2**n, (i, j))])
placed = 0
while queue:
    job = queue.popleft()
    half = job.size // 2
    for top in (job.top, job.top + half):
        for left in (job.left, job.left + half):
            hole = job.hole
            if hole[0] not in range(top, top + half) or hole[1] not in range(left, left + half):
                y = top + half - 1 if top == job.top else top
                x = left + half - 1 if left == job.left else left
                result[y][x] = placed
                hole = (y, x)
            if half > 1:
                queue.append(Job(top, left, half, hole))
    placed += 1

print("Here is the tiling:")
for row in result:
    print(" ".join("%02d" % v for v in row))
print("Done, using", placed, "tiles.")
