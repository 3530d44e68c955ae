# Gives each truck half of the crates, whatever they weigh.
count = int(input())
print(*[1 if 2 * crate < count else 2 for crate in range(count)])
