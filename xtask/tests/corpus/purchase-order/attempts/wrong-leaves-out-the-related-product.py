shop = [("Computers", [("Laptop", 549.99), ("Desktop", 725.00), ("Tablet", 189.95), ("Gaming PC", 1234.50)], [("Mouse", 12.49), ("Keyboard", 24.99), ("USB stick", 6.47)]),
        ("Music", [("Guitar", 129.00), ("Digital piano", 449.99), ("Drum kit", 329.50), ("Ukulele", 27.98)], [("Music stand", 15.99), ("Headphones", 34.50), ("Plectrum", 0.43)]),
        ("Camping", [("Tent", 89.99), ("Sleeping bag", 34.75), ("Rucksack", 42.00), ("Stove", 26.49)], [("Torch", 8.99), ("Water bottle", 5.56), ("Compass", 11.25)])]


def buy(products):
    for i in range(len(products)):
        print(str(i + 1) + ". " + products[i][0] + " costs " + str(products[i][1]))
    name, price = products[int(input("Product number: ")) - 1]
    return name, price * int(input("Quantity: "))


print("1. Computers\n2. Music\n3. Camping")
category = shop[int(input("Category: ")) - 1]
lines = [buy(category[1])]
if input("A related product? ").lower()[0] == "y":
    lines.append(buy(category[2]))
for name, cost in lines:
    print("The sub total for " + name + " is " + str(round(cost, 2)))
subtotal = lines[0][1]
print("The total tax payable is " + str(round(subtotal * 0.2, 2)))
print("The total price payable including tax is " + str(round(subtotal * 1.2, 2)))
