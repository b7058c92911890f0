"""Trains a network with one hidden layer to tell three spirals apart."""

import numpy as np

rows = np.arange(300)
labels, radius = rows % 3, rows / 300
angle = labels * 2.1 + radius * 4
x = np.stack([radius * np.sin(angle), radius * np.cos(angle)], axis=1)
w1, b1 = np.sin(np.arange(2 * 32) ** 2).reshape(2, 32), np.zeros(32)
w2, b2 = 0.1 * np.cos(np.arange(32 * 3) ** 2).reshape(32, 3), np.zeros(3)

for step in range(500):
    hidden = np.tanh(x @ w1 + b1)
    scores = hidden @ w2 + b2
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    error = odds / odds.sum(axis=1, keepdims=True)
    loss = -np.log(error[rows, labels]).mean()
    error[rows, labels] -= 1
    back = error @ w2.T * (1 - hidden**2)
    w2 -= hidden.T @ error / 600
    b2 -= error.sum(axis=0) / 600
    w1 -= x.T @ back / 600
    b1 -= back.sum(axis=0) / 600

print(loss.round(4), (scores.argmax(axis=1) == labels).sum())
