SHOP = [
    {"Laptop": 549.99, "Desktop": 725, "Tablet": 189.95, "Gaming PC": 1234.5},
    {"Guitar": 129, "Digital piano": 449.99, "Drum kit": 329.5, "Ukulele": 27.98},
    {"Tent": 89.99, "Sleeping bag": 34.75, "Rucksack": 42, "Stove": 26.49},
    {"Mouse": 12.49, "Keyboard": 24.99, "USB stick": 6.47},
    {"Music stand": 15.99, "Headphones": 34.5, "Plectrum": 0.43},
    {"Torch": 8.99, "Water bottle": 5.56, "Compass": 11.25},
]


def buy(shelf):
    name, price = list(shelf.items())[int(input()) - 1]
    cost = price * int(input())
    print(name, cost)
    return cost


category = int(input()) - 1
net = buy(SHOP[category])
if input() == "Y":
    net += buy(SHOP[category + 3])
print(round(net * 0.2, 2), round(net * 1.2, 2))
