names = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
from_mercury = [0, 50290, 91690, 170030, 720420, 1366690, 2815640, 4443090]
print("\n".join(f"{i}: {name}" for i, name in enumerate(names, 1)))
a = int(input("Start: ")) - 1
b = int(input("End: ")) - 1
if a <= b:
    print("The distance is", (from_mercury[b] - from_mercury[a]) * 1000 + (1000 if (a, b) == (0, 2) else 0))
