class Tiler:
    def __init__(self, n, row, col):
        self.size = 2**n
        self.grid = [[None] * self.size for _ in range(self.size)]
        self.grid[row][col] = -1
        self.next_id = 0

    def tile(self, row, col, size, hole_row, hole_col):
        if size == 1:
            return
        half = size // 2
        quadrants = []
        for down in (0, 1):
            for right in (0, 1):
                top = row + down * half
                left = col + right * half
                if top <= hole_row < top + half and left <= hole_col < left + half:
                    quadrants.append((top, left, hole_row, hole_col))
                    continue
                r = row + half - 1 + down
                c = col + half - 1 + right
                self.grid[r][c] = self.next_id
                quadrants.append((top, left, r, c))
        self.next_id += 1
        for top, left, r, c in quadrants:
            self.tile(top, left, half, r, c)

    def __str__(self):
        return "\n".join(" ".join(f"{v:02}" for v in row) for row in self.grid)


if __name__ == "__main__":
    n = int(input())
    i, j = map(int, input().split())
    tiler = Tiler(n, i, j)
    tiler.tile(0, 0, tiler.size, i, j)
    print(tiler)
