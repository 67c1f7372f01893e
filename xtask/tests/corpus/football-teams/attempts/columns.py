import random

pupils = "Dave Jasmine Jona Bill Katina Rob Bernie George Jenny John Jill Jo Emma Eddie Bob Jarod Kylie Connor Tracy Don Delia Sam".split()


def side_by_side(names):
    for left, right in zip(names[:11], names[11:]):
        print(f"{left:10} {right}")


side_by_side(pupils)
while input("Draw (again)? ") == "Y":
    print("Team A     Team B")
    side_by_side(random.sample(pupils, 22))
