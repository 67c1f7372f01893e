import random

pirates = random.sample(range(1, 11), 3)
sea, gold = ["@"] + ["#"] * 10, 100
print(*range(11))
for move in range(1, 6):
    at = int(input(f"Move {move}/5. Pick: "))
    sea[at] = "P" if at in pirates else "T"
    gold += -20 if at in pirates else 10
    print("|" + "|".join(sea) + "|  (P = pirate, T = treasure)")
print("You have", gold)
