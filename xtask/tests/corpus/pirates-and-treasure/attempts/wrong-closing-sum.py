import random

sea = ["#"] * 11
pirates = random.sample(range(1, 11), 3)
start = gold = 100
print(" ".join(sea))
for move in range(5):
    position = int(input("Position: "))
    sea[position] = "P" if position in pirates else "T"
    gold += -20 if position in pirates else 10
    print(" ".join(sea), "gold", gold)
print("You sail home with", start + gold, "coins")
