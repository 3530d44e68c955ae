# Loads the dearest sacks first, however heavy they are.
import sys

numbers = map(float, sys.stdin.buffer.read().split())
for _ in range(int(next(numbers))):
    count, room = int(next(numbers)), next(numbers)
    sacks = [(next(numbers), next(numbers)) for _ in range(count)]
    earned = 0
    for weight, price in sorted(sacks, key=lambda sack: -sack[1]):
        taken = min(room, weight)
        earned += price * taken / weight
        room -= taken
    print(earned)
