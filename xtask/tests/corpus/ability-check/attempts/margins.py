import random

dc = int(input("DC? "))
roll = random.randint(1, 20)
print("The d20 tumbles:", *random.choices(range(1, 21), k=3), "...")
if roll >= dc:
    print(f"Success by {roll - dc}! You rolled {roll}")
else:
    print(f"You needed {dc}, and missed by {dc - roll} with a {roll}")
