import type { Board, Mutant } from './mutant.ts';

/** Slides one line towards index 0. It may leave off the empty cells at the end. */
type Slide = (line: number[]) => number[];
/** A board with the moves that led to it, as letters. */
type Game = { board: Board; moves: string; largest: number; parent?: Game; next: Record<string, Game> };
type Search = {
  order?: string;
  length?: number;
  /** Makes, for one search, the rule that says which games it doesn't score or play on from. */
  drops?: () => (game: Game, best: number) => boolean;
};

const DIRECTIONS = [...'LRUD'];
const pack: Slide = (line) => line.filter((tile) => tile > 0);

function mergeNeighbours(line: number[], most = Infinity): number[] {
  const tiles = [...line];
  for (let at = 0, merges = 0; at + 1 < tiles.length && merges < most; at++) {
    if (tiles[at] === 0 || tiles[at] !== tiles[at + 1]) continue;
    tiles[at]! *= 2;
    tiles[at + 1] = 0;
    merges++;
  }
  return tiles;
}

const slide: Slide = (line) => pack(mergeNeighbours(pack(line)));

function play(board: Board, direction: string, rule: (line: number[], index: number) => number[]): Board {
  const size = board.length;
  const next = board.map((row) => [...row]);
  const [sideways, backwards] = ['LR'.includes(direction), 'RD'.includes(direction)];
  for (let index = 0; index < size; index++) {
    const line = sideways ? [...board[index]!] : board.map((row) => row[index]!);
    const slid = rule(backwards ? line.reverse() : line, index);
    for (let step = 0; step < size; step++) {
      const at = backwards ? size - 1 - step : step;
      next[sideways ? index : at]![sideways ? at : index] = slid[step] ?? 0;
    }
  }
  return next;
}

const largestOf = (board: Board): number => board.reduce((best, row) => Math.max(best, ...row), 0);

/** Tries every game, with a wrong rule for moves in some directions. */
function withRule(directions: string, rule: (line: number[], index: number) => number[]): Mutant['solve'] {
  const search = (board: Board, moves: number): number => {
    if (moves === 0) return largestOf(board);
    const next = DIRECTIONS.map((move) => play(board, move, directions.includes(move) ? rule : slide));
    return Math.max(...next.map((after) => search(after, moves - 1)));
  };
  return (board) => search(board, 5);
}

/** Mutants that move rightly share one tree of games for each board. */
const trees = new WeakMap<Board, Game>();

function after(parent: Game, move: string): Game {
  if (!parent.next[move]) {
    const board = play(parent.board, move, slide);
    parent.next[move] = { board, moves: parent.moves + move, largest: largestOf(board), parent, next: {} };
  }
  return parent.next[move];
}

/** Moves rightly, but doesn't try every game. */
function withSearch({ order = 'LRUD', length = 5, drops }: Search): Mutant['solve'] {
  return (board) => {
    const dropped = drops?.();
    let best = 0;
    const visit = (game: Game): void => {
      if (dropped?.(game, best)) return;
      best = Math.max(best, game.largest);
      if (game.moves.length < length) for (const move of order) visit(after(game, move));
    };
    if (!trees.has(board)) trees.set(board, { board, moves: '', largest: largestOf(board), next: {} });
    visit(trees.get(board)!);
    return best;
  };
}

const RULES: Record<string, (line: number[], index: number) => number[]> = {
  'merges twice': (line) => slide(slide(line)),
  'merges from the wrong end': (line) => slide(line.toReversed()).reverse(),
  'merges only tiles that touch': (line) => pack(mergeNeighbours(line)),
  'merges once in a line': (line) => pack(mergeNeighbours(pack(line), 1)),
  'leaves a gap after a merge': (line) => mergeNeighbours(pack(line)),
  'leaves stale tiles behind': (line) => Object.assign([...line], slide(line)),
  'leaves the far cell alone': (line) =>
    Object.assign([], slide(line.slice(0, -1)), { [line.length - 1]: line.at(-1) }),
  'skips the first line': (line, index) => (index === 0 ? line : slide(line)),
  'skips the last line': (line, index) => (index === line.length - 1 ? line : slide(line)),
  'drops the 20th cell': (line) => slide(line.slice(0, 19)),
  'drops the 20th line': (line, index) => (index === 19 ? [] : slide(line)),
  'holds tiles in 16 bits': (line) => slide(line).map((tile) => (tile << 16) >> 16),
};

const ordersOf = (moves: string[]): string[] =>
  moves.length === 0 ? [''] : moves.flatMap((move, at) => ordersOf(moves.toSpliced(at, 1)).map((rest) => move + rest));
const sequences = (length: number): string[] =>
  length === 0 ? [''] : sequences(length - 1).flatMap((start) => DIRECTIONS.map((move) => start + move));

/** Patterns of moves that a mutant never plays. The last move counts only by its axis, so none pins that one. */
const UNTRIED = [
  ...[1, 2, 3].flatMap(sequences),
  ...[0, 1, 2, 3].flatMap((skipped) => sequences(1).map((move) => `^.{${skipped}}${move}`)),
  ...[0, 1, 2].flatMap((skipped) => sequences(2).map((pair) => `^.{${skipped}}${pair}`)),
  '^....[LR]',
  '^....[UD]',
  '(.)\\1',
  '(.).\\1',
  'LR|RL|UD|DU',
];

const tilesOf = ({ board }: Game): number[] => pack(board.flat());
const remembering = (key: (game: Game) => string) => () => {
  const seen = new Set<string>();
  return (game: Game) => seen.size === seen.add(key(game)).size;
};

const SHORTCUTS: Record<string, Search['drops']> = {
  'remembers boards without their depth': remembering(({ board }) => String(board)),
  'remembers tiles without their cells': remembering((game) => `${game.moves.length} ${tilesOf(game)}`),
  'expects one doubling too few': () => (game, best) => game.largest << (5 - game.moves.length) <= 2 * best,
  'drops a game that is behind': () => (game, best) => game.largest < best,
};

/** Drops a game after so many moves in a row that leave the measure unchanged. */
const impatient = (patience: number, measure: (game: Game) => number) => () => (game: Game) => {
  let earlier = game.parent;
  for (let step = 0; step < patience; step++) earlier = earlier?.parent;
  return earlier !== undefined && measure(earlier) === measure(game.parent!);
};

/** The two solvers with no fault put in. */
export const CONTROLS: Mutant[] = [
  { name: 'rule', solve: withRule('LRUD', slide) },
  { name: 'search', solve: withSearch({}) },
];

export const MUTANTS: Record<string, Mutant[]> = {
  'a wrong rule in one direction or all': Object.entries(RULES).flatMap(([name, rule]) =>
    // With one direction at fault the others can still reach 32768.
    (name.includes('16 bits') ? ['LRUD'] : [...DIRECTIONS, 'LRUD']).map((directions) => ({
      name: `${name} (${directions})`,
      solve: withRule(directions, rule),
    })),
  ),
  'a move too many or too few': [4, 6].map((length) => ({ name: `${length} moves`, solve: withSearch({ length }) })),
  'a pattern of moves never tried': UNTRIED.map((name) => {
    const pattern = new RegExp(name);
    return { name, solve: withSearch({ drops: () => (game) => pattern.test(game.moves) }) };
  }),
  'an unsound shortcut under each order of directions': Object.entries(SHORTCUTS).flatMap(([name, drops]) =>
    ordersOf(DIRECTIONS).map((order) => ({ name: `${name} (${order})`, solve: withSearch({ order, drops }) })),
  ),
  'giving up too soon': [1, 2, 3].flatMap((moves) => [
    {
      name: `${moves} without a merge`,
      solve: withSearch({ drops: impatient(moves, (game) => tilesOf(game).length) }),
    },
    { name: `${moves} without growth`, solve: withSearch({ drops: impatient(moves, (game) => game.largest) }) },
  ]),
};
