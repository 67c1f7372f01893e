import random

players = "Dave Jasmine Jona Bill Katina Rob Bernie George Jenny John Jill Jo Emma Eddie Bob Jarod Kylie Connor Tracy Don Delia Sam".split()
print(players)
if input("Teams? ").upper() == "Y":
    team1, team2 = [], []
    for i in range(1, 11):
        team1.append(players.pop(random.randrange(len(players))))
        team2.append(players.pop(random.randrange(len(players))))
    print("Team 1", team1)
    print("Team 2", team2)
