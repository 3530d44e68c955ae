// Boards found by searching against wrong solvers, and chosen so that few boards expose them all. Most have a
// single winning line of play, which takes all five moves. Each exposes many mistakes, and is named for a rare one.

/** Boards by the mistake that they expose, with `/` between the rows. */
export type FoundBoards = Record<string, string>;

export const WRONG_MERGES: FoundBoards = {
  'carries an unpaired tile to the next line': '2 2 16 4 / 2 2 8 4 / 4 0 16 0 / 0 2 8 0',
  'merges four tiles into one, moving right': '0 0 4 4 / 8 16 8 16 / 2 0 2 2 / 0 4 2 2',
  'merges twice across a gap, moving right': '16 16 0 2 / 0 0 8 2 / 0 0 0 8 / 4 0 2 16',
  'merges four tiles into one, moving up': '0 8 2 0 / 0 16 0 4 / 4 8 2 2 / 4 16 2 2',
  'merges through another tile, moving up': '8 2 16 4 / 16 8 4 64 / 2 4 16 2 / 8 16 4 64',
  'no merge across a wide gap, moving left': '4 8 8 2 4 / 4 4 2 2 8 / 2 2 2 4 4 / 8 2 2 4 4 / 4 4 2 4 2',
  'no merge across a wide gap, moving down': '4 2 4 2 4 / 2 4 4 2 8 / 2 2 4 2 8 / 4 8 8 8 2 / 4 8 2 4 2',
  'no merge across a wide gap, moving up': '4 4 2 8 4 / 8 4 2 2 4 / 8 2 2 2 2 / 2 2 4 4 4 / 4 8 4 4 2',
  'merges twice across a gap, moving down': '2 4 0 16 32 / 2 8 16 0 4 / 2 16 0 8 8 / 16 16 2 8 16 / 16 32 2 4 2',
  'no merge across a wide gap, moving right': '2 4 2 4 4 / 4 4 2 2 8 / 4 4 2 2 2 / 8 2 2 4 4 / 4 2 8 8 4',
  'merges twice across a gap, moving left': '0 16 16 0 32 / 16 0 16 64 0 / 2 2 2 8 16 / 0 4 64 0 0 / 8 32 32 2 4',
  'merges twice across a gap, moving up': '0 2 32 0 4 / 16 8 16 4 0 / 8 8 0 4 8 / 32 16 32 0 16 / 0 8 32 8 0',
  'no merge across a gap, moving right': '4 2 8 8 4 / 8 2 2 4 4 / 4 4 2 2 2 / 4 4 2 2 8 / 2 4 2 4 4',
  'merges twice across a gap, moving left or right': '4 4 0 2 2 / 4 4 8 8 8 / 4 4 2 4 4 / 2 2 8 2 2 / 2 2 4 4 4',
  'carries an unpaired tile to the next line, moving right':
    '8 8 8 4 0 / 16 2 2 16 8 / 4 2 16 2 16 / 0 8 4 4 0 / 2 0 0 64 0',
  'merges four tiles into one, moving down': '4 2 8 2 4 / 4 4 8 8 2 / 4 4 2 8 8 / 8 4 8 2 4 / 8 4 4 2 4',
  'merges twice, moving left': '2 16 8 4 32 / 4 8 8 0 16 / 2 2 0 16 0 / 32 16 16 8 4 / 16 16 2 2 2',
  'merges twice across a gap, moving up or down': '0 2 0 32 2 / 0 2 4 8 0 / 0 0 0 4 0 / 0 8 0 4 0 / 0 4 0 32 4',
  'leaves the last pair unmerged, moving left': '4 8 2 4 4 / 4 2 2 4 8 / 2 2 2 2 8 / 4 4 4 2 2 / 2 4 4 8 4',
  'merges through another tile, moving left': '32 16 0 4 2 / 4 0 16 8 2 / 8 8 0 16 2 / 16 8 2 16 16 / 2 4 2 32 16',
  'carries an unpaired tile to the next line, moving left': '4 8 4 4 2 / 2 2 4 4 4 / 8 2 2 2 2 / 8 4 2 2 4 / 4 4 2 8 4',
  'merges four tiles into one, moving up or down':
    '0 8 8 16 16 16 / 2 4 0 0 16 0 / 0 0 2 8 16 2 / 2 2 0 8 0 16 / 2 16 0 8 8 0 / 4 8 0 8 0 4',
  'no merge across a gap, moving left':
    '16 32 8 4 16 2 / 4 16 4 2 16 16 / 2 2 16 4 0 2 / 4 16 4 32 0 32 / 4 4 2 4 0 16 / 4 2 16 32 2 0',
  'merges from the wrong end in the last line':
    '4 0 8 0 8 4 / 0 8 8 0 16 2 / 16 0 8 0 2 2 / 2 16 8 2 0 0 / 0 16 0 0 4 2 / 16 16 16 8 8 0',
  'merges four tiles into one, moving left':
    '0 2 0 2 2 4 / 8 4 0 2 16 8 / 8 0 2 0 0 0 / 16 0 8 8 8 8 / 16 16 16 0 8 0 / 16 0 2 16 0 4',
  'merges twice in the last line':
    '16 16 16 8 8 0 / 0 16 0 0 4 2 / 2 16 8 2 0 0 / 16 0 8 0 2 2 / 0 8 8 0 16 2 / 4 0 8 0 8 4',
};

export const MISSED_ORDERS: FoundBoards = {
  'makes six moves': '2 2 4 0 / 2 2 0 2 / 16 8 16 8 / 4 4 0 0',
  'never up, up from move 1': '8 8 8 8 / 2 4 4 4 / 2 4 2 4 / 4 4 2 8',
  'never down, down from move 1': '4 4 2 8 / 2 4 2 4 / 2 4 4 4 / 8 8 8 8',
  'never left, left from move 1': '2 2 0 2 / 2 2 0 0 / 2 2 4 8 / 8 0 2 4',
  'never right, right from move 1': '4 2 2 8 / 4 4 4 8 / 2 2 4 8 / 8 4 4 8',
  'never up, up from move 3': '4 8 4 16 / 8 4 4 16 / 4 8 4 2 / 8 16 4 4',
  'never down, down from move 3': '4 4 16 8 / 2 4 8 4 / 16 4 4 8 / 16 4 8 4',
  'never left, right from move 3': '2 128 4 16 / 64 16 128 2 / 64 4 128 64 / 64 32 32 64',
  'never right, left from move 1': '0 2 2 2 / 2 4 16 4 / 0 0 16 8 / 16 0 4 16',
  'never the same move three times running': '8 2 2 4 / 8 4 4 4 / 8 4 2 2 / 8 4 4 8',
  'never left, left from move 3': '32 8 16 2 / 64 2 64 32 / 8 2 4 4 / 16 2 64 2',
  'never down, up from move 1': '2 2 4 2 / 0 0 4 2 / 2 0 8 8 / 2 4 4 2',
  'never down, left from move 1': '4 4 4 8 2 / 8 2 8 0 4 / 2 0 2 8 2 / 0 2 2 4 4 / 4 8 4 2 2',
  'never down, up or down from move 4': '16 8 16 2 16 / 16 2 4 16 0 / 32 8 8 8 4 / 8 32 4 0 8 / 32 2 4 0 4',
  'never left, right from move 1': '2 4 4 8 4 / 4 4 4 2 2 / 2 2 2 2 8 / 4 2 2 4 8 / 4 8 2 4 4',
  'never right, left or right from move 4': '16 16 32 8 32 / 8 2 8 32 2 / 16 4 8 4 4 / 2 16 8 0 0 / 16 0 4 8 4',
  'never left, left': '32 2 4 0 4 / 8 32 4 0 8 / 32 8 8 8 4 / 16 2 4 16 0 / 16 8 16 2 16',
  'never up, down from move 1': '4 4 2 4 2 / 8 2 2 4 4 / 2 2 2 4 4 / 4 4 2 2 8 / 4 8 8 2 4',
  'never down, down': '8 16 4 0 2 / 8 2 2 8 0 / 8 2 16 4 0 / 4 16 2 4 64 / 0 8 16 0 0',
  'never left, left or right from move 4': '4 8 4 0 16 / 0 0 8 16 2 / 4 4 8 4 16 / 2 32 8 2 8 / 32 8 32 16 16',
  'never up, right from move 1':
    '4 2 2 0 2 0 / 8 16 2 0 4 8 / 0 0 0 2 0 8 / 8 8 8 8 0 16 / 0 8 0 16 16 16 / 4 0 16 2 0 16',
  'never up, up': '0 2 32 16 2 4 / 16 0 4 2 4 4 / 32 0 32 4 16 4 / 2 0 4 16 2 2 / 16 16 2 4 16 4 / 2 16 4 8 32 16',
  'never right, left from move 3': '4 4 0 4 0 8 / 4 0 4 4 2 0 / 8 0 8 4 2 8 / 4 0 0 2 8 2 / 4 8 0 0 4 8 / 0 4 2 0 0 8',
  'never down, up from move 3': '0 4 4 8 4 4 / 4 8 0 0 0 4 / 2 0 0 8 4 0 / 0 0 2 4 4 4 / 0 4 8 2 2 0 / 8 8 2 8 0 8',
  'never right, right from move 3':
    '16 4 2 4 4 4 / 32 16 2 16 4 2 / 8 4 16 4 2 16 / 4 2 4 32 4 32 / 16 16 0 0 0 2 / 2 16 2 32 16 0',
  'never left, down from move 1': '8 2 4 2 0 2 / 0 8 2 8 8 4 / 2 2 4 8 8 0 / 2 0 0 2 2 4 / 4 4 8 0 2 4 / 0 8 4 4 4 8',
  'never up, down from move 3': '8 8 2 8 0 8 / 0 4 8 2 2 0 / 0 0 2 4 4 4 / 2 0 0 8 4 0 / 4 8 0 0 0 4 / 0 4 4 8 4 4',
  'never right, right':
    '16 8 0 0 0 16 / 0 0 0 0 2 0 / 32 0 8 2 32 64 / 0 32 0 0 0 16 / 0 64 0 16 0 64 / 0 4 32 16 0 16',
  'never the opposite of the move three before':
    '8 4 4 4 8 0 / 4 2 0 8 4 4 / 4 2 2 0 0 2 / 0 8 8 4 2 2 / 4 8 8 2 8 0 / 2 0 2 4 2 8',
  'never left, left, right':
    '16 2 4 8 4 4 / 2 4 4 4 2 16 / 64 16 16 32 4 4 / 2 2 16 4 8 16 / 64 32 32 64 0 8 / 16 32 2 8 16 4',
};

export const REMEMBERED_BOARDS: FoundBoards = {
  'leaves the last row out of the key (order LRUD)': '4 8 2 8 / 4 8 2 4 / 2 4 16 16 / 4 8 4 16',
  'ignores depth, and marks boards before visiting them (order LDRU)': '8 2 2 2 / 0 2 2 2 / 2 4 0 0 / 4 8 0 2',
  'ignores depth, and marks boards before visiting them (order RLDU)':
    '4 2 32 32 8 / 0 0 64 4 0 / 16 8 2 2 2 / 0 64 16 0 16 / 32 0 16 16 0',
  'ignores depth, and marks boards before visiting them (order DRUL)':
    '8 4 0 4 8 / 0 0 0 4 16 / 32 0 0 4 0 / 4 0 8 0 0 / 0 2 4 4 4',
  'leaves the last row out of the key (order UDLR)': '8 2 8 0 2 / 0 8 2 8 8 / 4 2 2 4 8 / 2 8 4 2 2 / 0 8 8 0 8',
};

export const EARLY_STOPS: FoundBoards = {
  'gives up after 2 moves in a row without a merge': '0 64 0 / 128 16 128 / 2 4 4',
  'always merges on move 4 if it can': '16 4 0 16 / 8 16 0 0 / 4 16 4 2 / 2 2 2 0',
  'gives up after 3 moves without a merge': '0 2 4 0 / 0 2 8 32 / 4 0 16 0 / 32 0 0 0',
  'gives up after 3 moves in a row without a merge': '0 0 8 0 0 / 32 0 2 4 0 / 128 0 32 0 16 / 8 0 8 0 0 / 128 0 0 0 0',
  'always merges on move 3 if it can': '0 4 32 0 8 / 2 0 0 0 4 / 4 8 0 0 0 / 4 0 4 4 4 / 4 0 0 16 8',
  'gives up after 4 moves without a merge': '0 0 16 0 0 / 0 4 0 0 0 / 8 2 32 8 0 / 0 0 0 0 0 / 0 32 128 8 128',
  'scores only merged tiles': '8 16 2 8 / 2 8 4 16 / 16 4 16 4 / 4 64 2 64',
  'scores only after five moves that change the board': '4 64 2 64 / 16 4 16 4 / 2 8 4 16 / 8 16 2 8',
  'looks for the largest tile only on the border':
    '4 4 4 2 4 16 / 2 4 16 2 16 32 / 16 2 4 16 4 8 / 32 4 32 4 2 4 / 2 0 0 0 16 16 / 0 16 32 2 16 2',
  'bounds growth by twice the moves left, trying rows first':
    '2 2 0 2 0 0 0 2 / 2 0 2 0 2 2 2 2 / 2 0 0 2 2 2 0 2 / 0 0 0 2 2 2 2 2 / 0 2 2 2 0 2 2 2 / 2 0 0 0 2 2 2 2 / 2 0 0 2 0 0 2 0 / 0 0 0 2 0 0 2 2',
  'bounds growth by twice the moves left, trying columns first':
    '2 2 2 0 0 2 2 0 / 2 0 0 0 2 0 0 0 / 0 2 0 0 2 0 0 0 / 2 0 2 2 2 0 2 2 / 0 2 2 2 0 2 0 0 / 0 2 2 2 2 2 0 0 / 0 2 0 2 2 2 2 2 / 2 2 2 2 2 2 0 2',
};
