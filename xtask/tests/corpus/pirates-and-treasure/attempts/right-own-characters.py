import random

sea = ["#"] * 11
pirates = random.sample(range(1, 11), 3)
gold = 100
for move in range(5):
    print(sea)
    position = int(input("Sail to which position? "))
    if position in pirates:
        sea[position] = "X"
        gold -= 20
        print("Raided! You have", gold, "coins")
    else:
        sea[position] = "$"
        gold += 10
        print("A chest! You have", gold, "coins")
print("The voyage ends with", gold, "coins in the hold")
