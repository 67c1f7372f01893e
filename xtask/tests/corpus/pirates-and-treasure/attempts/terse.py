import random

pirates = random.sample(range(1, 11), 3)
sea, gold = ["#"] * 11, 100
for _ in range(5):
    at = int(input())
    sea[at], gold = ("P", gold - 20) if at in pirates else ("T", gold + 10)
    print(sea)
print(gold)
