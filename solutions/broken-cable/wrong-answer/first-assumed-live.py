# Takes section 1 to be live without probing it.
live, dead = 1, int(input())
while dead - live > 1:
    middle = (live + dead) // 2
    print("?", middle, flush=True)
    if input() == "live":
        live = middle
    else:
        dead = middle
print("!", dead)
