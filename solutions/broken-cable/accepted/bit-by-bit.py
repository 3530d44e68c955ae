# Builds the number of live sections from its highest bit down.
sections = int(input())
live = 0
for bit in reversed(range(30)):
    if live + (1 << bit) < sections:
        print("?", live + (1 << bit), flush=True)
        if input() == "live":
            live += 1 << bit
print("!", live + 1)
