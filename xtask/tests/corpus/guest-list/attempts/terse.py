firsts, lasts = [], []
while input() == "Y":
    firsts.append(input())
    lasts.append(input())
for guest in zip(range(1, 99), firsts, lasts):
    print(guest)
