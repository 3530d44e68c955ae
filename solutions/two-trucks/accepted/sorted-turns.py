# Loads the trucks in turn, lightest crate first. The gaps between neighbours add up to at most the heaviest.
count = int(input())
weights = list(map(int, input().split()))
trucks = [0] * count
for rank, crate in enumerate(sorted(range(count), key=weights.__getitem__)):
    trucks[crate] = 2 - rank % 2
print(*trucks)
