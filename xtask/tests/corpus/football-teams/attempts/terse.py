import random

pool = "Dave Jasmine Jona Bill Katina Rob Bernie George Jenny John Jill Jo Emma Eddie Bob Jarod Kylie Connor Tracy Don Delia Sam".split()
print(pool)
if input() == "Y":
    for _ in range(2):
        team = [pool.pop(random.randrange(len(pool))) for _ in range(11)]
        print(team, "Captain:", team[3])
