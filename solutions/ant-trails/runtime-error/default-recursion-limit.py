# Right, but it keeps the default limit of 1,000 calls.
import sys

n, *numbers = map(int, sys.stdin.buffer.read().split())
exits = [[] for _ in range(n + 1)]
for one, other, length in zip(numbers[::3], numbers[1::3], numbers[2::3]):
    exits[one].append((other, length))
    exits[other].append((one, length))
total = 0


def chambers_from(chamber, parent):
    global total
    count = 1
    for target, length in exits[chamber]:
        if target != parent:
            beyond = chambers_from(target, chamber)
            total += length * beyond * (n - beyond)
            count += beyond
    return count


chambers_from(1, 0)
print(total)
