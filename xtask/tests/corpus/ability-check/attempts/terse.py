import random

dc = int(input())
roll = random.randint(1, 20)
print(roll, "successful" if roll >= dc else "not successful")
