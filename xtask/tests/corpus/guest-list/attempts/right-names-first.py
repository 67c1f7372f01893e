first_names = []
last_names = []
more = "y"
while more in ("y", "yes"):
    first_names.append(input("What is your first name? "))
    last_names.append(input("What is your last name? "))
    more = input("Is there another guest? ").lower()
print("Jenny's party")
for i in range(len(first_names)):
    print("Guest " + str(i + 1) + " - " + first_names[i] + " " + last_names[i])
