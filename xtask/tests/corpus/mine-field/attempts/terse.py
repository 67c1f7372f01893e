import random

mines = [random.sample(range(row == 3, 10), 3) for row in range(4)]
field = [["*"] * 10 for _ in range(4)]
y, x = 3, 0
while y > 0 and x not in mines[y]:
    field[y][x] = "#"
    dy, dx = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}[input()]
    y, x = min(y + dy, 3), max(0, min(x + dx, 9))
    field[y][x] = "M" if x in mines[y] else "D"
    print(field)
