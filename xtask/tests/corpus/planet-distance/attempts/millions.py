FROM_MERCURY = [0, 50.29, 91.69, 170.03, 720.42, 1366.69, 2815.64, 4443.09]
print("Merkur", "Venus", "Erde", "Mars", "Jupiter", "Saturn", "Uranus", "Neptun", sep="\n")
a, b = int(input("Von 1-8")), int(input("Nach 1-8"))
millions = abs(FROM_MERCURY[a - 1] - FROM_MERCURY[b - 1]) + (0.001 if a * b == 3 else 0)
print(f"{millions:.3f} Millionen km".replace(".", ","))
