import time

names = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
rows = [[50290000, 91691000, 170030000, 720420000, 1366690000, 2815640000, 4443090000],
        [41400000, 119740000, 670130000, 1316400000, 2765350000, 4392800000],
        [78340000, 628730000, 1275000000, 2723950000, 4351400000],
        [550390000, 1196660000, 2645610000, 4273060000],
        [646270000, 2095220000, 3722670000], [1448950000, 3076400000], [1627450000]]
for i in range(8):
    print(i + 1, "-", names[i])
start = int(input("Start: ")) - 1
print("You leave from", names[start])
input("Press Enter to go on")
end = int(input("Destination: ")) - 1
time.sleep(2)
low, high = min(start, end), max(start, end)
print(f"{names[end]} is {rows[low][high - low - 1] if low < high else 0:,} km away")
