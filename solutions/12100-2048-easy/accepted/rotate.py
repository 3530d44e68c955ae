# Slides only to the left, and turns the board to get the other three moves.
def slide(row):
    result = []
    waiting = 0
    for tile in filter(None, row):
        if tile == waiting:
            result[-1] *= 2
            waiting = 0
        else:
            result.append(tile)
            waiting = tile
    return result + [0] * (len(row) - len(result))


def search(board, moves):
    if moves == 0:
        return max(map(max, board))
    best = 0
    for _ in range(4):
        best = max(best, search([slide(row) for row in board], moves - 1))
        board = list(zip(*board[::-1]))
    return best


n = int(input())
print(search([list(map(int, input().split())) for _ in range(n)], 5))
