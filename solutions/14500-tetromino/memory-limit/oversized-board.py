# A right search, on a board padded out to 20,000 by 20,000: 3.2 GB, however small the input.
SIZE = 20_000
board = [[0] * SIZE for _ in range(SIZE)]


def grow(cells):
    if len(cells) == 4:
        return sum(board[row][column] for row, column in cells)
    beside = {cell for r, c in cells for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
    return max(grow(cells | {cell}) for cell in beside - cells)


n, m = map(int, input().split())
for row in range(n):
    board[row][:m] = map(int, input().split())
print(max(grow({(row, column)}) for row in range(n) for column in range(m)))
