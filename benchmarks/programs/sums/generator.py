import random
import sys

random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else None)
count = random.randint(1, 10)
print(count)
print(*(random.randint(1, 100) for _ in range(count)))
