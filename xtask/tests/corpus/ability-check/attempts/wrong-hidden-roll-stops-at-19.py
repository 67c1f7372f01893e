import random

dc = int(input("DC? "))
print("Success" if random.randrange(1, 20) >= dc else "Fail")
