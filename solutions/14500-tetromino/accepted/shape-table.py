# Tries all 19 shapes, a whole row of placements at a time so that the inner loop runs in C.
import sys
from operator import add

PICTURES = """
    #### #/#/#/# ##/##
    ###/.#. .#/##/.# .#./### #./##/#.
    .##/##. #./##/.# ##./.## .#/##/#.
    #./#./## ###/#.. ##/.#/.# ..#/###
    .#/.#/## #../### ##/#./#. ###/..#
""".split()

n, m = map(int, sys.stdin.readline().split())
board = [list(map(int, sys.stdin.readline().split())) for _ in range(n)]

best = 0
for picture in PICTURES:
    rows = picture.split("/")
    cells = [(down, across) for down, marks in enumerate(rows) for across, mark in enumerate(marks) if mark == "#"]
    for top in range(n - len(rows) + 1):
        a, b, c, d = (board[top + down][across:] for down, across in cells)
        best = max(best, max(map(add, map(add, a, b), map(add, c, d))))
print(best)
