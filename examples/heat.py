# Heat spreads from a hot edge through a plate. This is plain NumPy, and runs in Python too.
import numpy as np

plate = np.zeros((400, 400))
plate[0] = 100
for step in range(500):
    plate[1:-1, 1:-1] = (plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]) / 4
print(np.round(plate[:40:8, 200], 1))
