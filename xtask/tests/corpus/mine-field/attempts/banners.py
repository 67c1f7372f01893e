import random

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
mines = [random.sample(range(1, 10), 3) for _ in range(4)]


def show(marks):
    print("      ", *"ABCDEFGHIJ")
    for y, name in enumerate("WXYZ"):
        print("Row", name, [marks.get((y, x), "*") for x in range(10)], "<- goal" * (y == 0), "\n")


print("*" * 30, "* MINE FIELD *", "*" * 30, sep="\n")
y, x, trail = 3, 0, {}
show({(y, x): "D"})
while y > 0:
    trail[y, x] = "#"
    dy, dx = STEPS[input("Move (U)p (D)own (L)eft (R)ight: ")]
    y, x = y + dy, x + dx
    if x in mines[y]:
        show({(y, x): "M"})
        print("********** GAME OVER **********")
        break
    show({**trail, (y, x): "D"})
