while input("Add a guest Y/N ? ") == "Y":
    firsts = []
    lasts = []
    firsts.append(input("First name: "))
    lasts.append(input("Last name: "))
for i in range(len(firsts)):
    print(f"{i + 1}: {firsts[i]} {lasts[i]}")
