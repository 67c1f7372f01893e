import random

players = "Dave Jasmine Jona Bill Katina Rob Bernie George Jenny John Jill Jo Emma Eddie Bob Jarod Kylie Connor Tracy Don Delia Sam".split()
input("Team picker. Press Enter to see the class.")
for name in players:
    print("*", name)
if input("Make two teams? (yes/no) ").lower().startswith("y"):
    team1, team2 = [], []
    while players:
        for team in (team1, team2):
            team.append(players.pop(random.randrange(len(players))))
            print(team[-1], "is picked")
    print("Team 1:", ", ".join(team1))
    print("Team 2:", ", ".join(team2))
    print(team1[0], "kicks off!")
