import random

field = [["*"] * 10 for row in range(4)]
mines = [random.sample(range(1, 10) if row == 3 else range(10), 3) for row in range(4)]
row, column = 3, 0
while True:
    hit = column in mines[row]
    field[row][column] = "M" if hit else "D"
    print("\n".join(" ".join(line) for line in field))
    if hit or row <= 1:
        break
    move = input("Move: ")
    field[row][column] = "#"
    row = min(3, row + (move == "D") - (move == "U"))
    column = max(0, min(9, column + (move == "R") - (move == "L")))
print("GAME OVER" if hit else "You win!")
