from random import randint

dc = int(input("What DC did the Dungeon Master set? "))
if randint(1, 20) >= dc:
    print("You were successful!")
else:
    print("You were not successful.")
input("Press Enter to exit")
