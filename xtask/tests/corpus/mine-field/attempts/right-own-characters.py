import random

field = [["*"] * 10 for row in range(4)]
mines = [random.sample(range(10), 3) for row in range(3)] + [random.sample(range(1, 10), 3)]
row, column = 3, 0
while True:
    hit = column in mines[row]
    field[row][column] = "X" if hit else "@"
    for line in field:
        print(line)
    if hit or row == 0:
        break
    move = input("Up, down, left or right (U/D/L/R)? ").upper()
    field[row][column] = "."
    row = min(3, row + (move == "D") - (move == "U"))
    column = max(0, min(9, column + (move == "R") - (move == "L")))
print("Boom! That was a mine." if hit else "The villagers are safe!")
input("Press Enter to close")
