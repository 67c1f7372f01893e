import random
import time


def show(field):
    print("  +" + "-" * 10 + "+")
    for number, row in enumerate(field, 1):
        print(number, "|" + "".join(row) + "|")


def game():
    print("*" * 10, "DANGEROUS DAN", "*" * 10, sep="\n")
    mines = {(y, x) for y in range(4) for x in random.sample(range(1, 10), 3)}
    field = [["*"] * 10 for _ in range(4)]
    y, x = 3, 0
    field[y][x] = "D"
    while y > 0:
        show(field)
        move = input("Which way, Dan? U/L/R/D ").upper()
        to = y + (move == "D") - (move == "U"), x + (move == "R") - (move == "L")
        if not (0 <= to[0] < 4 and 0 <= to[1] < 10):
            print("Mind the fence!")
            continue
        field[y][x] = "#"
        y, x = to
        field[y][x] = "D"
        show(field)
        time.sleep(0.5)
        if to in mines:
            for y, x in mines:
                field[y][x] = "M"
            print("BOOM! Here is what you were up against:")
            return show(field)
    print("You made it!")


random.seed(int(time.time()))
game()
while input("Play again? ") != "N":
    game()
