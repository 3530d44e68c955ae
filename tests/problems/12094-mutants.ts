import type { Board, Mutant } from './mutants/mutant.ts';

/** Slides one line towards index 0. It may leave off the empty cells at the end. */
type Rule = (line: number[], index: number) => number[];
/** Equal boards share one position, so a search of a million games slides only a few thousand boards. */
type Position = { board: Board; largest: number; tiles: number[]; next: Record<string, Position>; within: number[] };
type Game = { position: Position; moves: string; parent?: Game };
/** Makes, for one search, the test for games that it doesn't score or play on from. */
type Pruning = () => (game: Game, best: number) => boolean;

const MOVES = 10;
const DIRECTIONS = [...'LRUD'];

const pack = (line: number[]): number[] => line.filter((tile) => tile > 0);

function merge(line: number[], most = Infinity): number[] {
  const tiles = [...line];
  for (let at = 1, merges = 0; at < tiles.length && merges < most; at++) {
    if (tiles[at] === 0 || tiles[at] !== tiles[at - 1]) continue;
    tiles[at - 1]! *= 2;
    tiles[at] = 0;
    merges++;
  }
  return tiles;
}

const slide = (line: number[]): number[] => pack(merge(pack(line)));

/** The games from one board, with a rule of their own for moves in some directions. */
class Games {
  readonly start: Position;
  private readonly known = new Map<string, Position>();
  private readonly ruleFor: (move: string) => Rule;

  constructor(board: Board, ruleFor: (move: string) => Rule = () => slide) {
    this.ruleFor = ruleFor;
    this.start = this.positionOf(board);
  }

  after(position: Position, move: string): Position {
    position.next[move] ??= this.positionOf(this.play(position.board, move));
    return position.next[move];
  }

  largestWithin(position: Position, moves: number): number {
    if (moves === 0) return position.largest;
    position.within[moves] ??= Math.max(
      ...DIRECTIONS.map((move) => this.largestWithin(this.after(position, move), moves - 1)),
    );
    return position.within[moves];
  }

  private positionOf(board: Board): Position {
    const cells = ([] as number[]).concat(...board);
    const key = String.fromCharCode(...cells.map(Math.clz32));
    if (!this.known.has(key)) {
      const tiles = pack(cells);
      this.known.set(key, { board, largest: Math.max(0, ...tiles), tiles, next: {}, within: [] });
    }
    return this.known.get(key)!;
  }

  private play(board: Board, move: string): Board {
    const [size, rule] = [board.length, this.ruleFor(move)];
    const [sideways, backwards] = ['LR'.includes(move), 'RD'.includes(move)];
    const next = board.map((row) => row.slice());
    for (let index = 0; index < size; index++) {
      const line = sideways ? board[index]!.slice() : board.map((row) => row[index]!);
      const slid = rule(backwards ? line.reverse() : line, index);
      for (let step = 0; step < size; step++) {
        const at = backwards ? size - 1 - step : step;
        next[sideways ? index : at]![sideways ? at : index] = step < slid.length ? slid[step]! : 0;
      }
    }
    return next;
  }
}

const withRule = (name: string, directions: string, rule: Rule): Mutant => ({
  name: `${name} (${directions})`,
  solve(board) {
    const games = new Games(board, (move) => (directions.includes(move) ? rule : slide));
    return games.largestWithin(games.start, MOVES);
  },
});

const rightGames = new WeakMap<Board, Games>();

function gamesOf(board: Board): Games {
  if (!rightGames.has(board)) rightGames.set(board, new Games(board));
  return rightGames.get(board)!;
}

/** Searches depth first. A pruning that remembers nothing can't tell if hopeless games are skipped, so they are. */
const withPruning = (name: string, pruning: Pruning, { order = 'LRUD', remembers = false } = {}): Mutant => ({
  name: `${name} (${order})`,
  solve(board) {
    const games = gamesOf(board);
    const drops = pruning();
    const answer = games.largestWithin(games.start, MOVES);
    let best = 0;
    const visit = (game: Game): void => {
      if (best === answer || drops(game, best)) return;
      best = Math.max(best, game.position.largest);
      const movesLeft = MOVES - game.moves.length;
      if (movesLeft === 0 || (!remembers && games.largestWithin(game.position, movesLeft) <= best)) return;
      for (const move of order) {
        const position = games.after(game.position, move);
        if (position !== game.position) visit({ position, moves: game.moves + move, parent: game });
      }
    };
    visit({ position: games.start, moves: '' });
    return best;
  },
});

const RULES: Record<string, Rule> = {
  'merges twice': (line) => slide(slide(line)),
  'merges from the wrong end': (line) => slide([...line].reverse()).reverse(),
  'merges only tiles that touch': (line) => pack(merge(line)),
  'merges once in a line': (line) => pack(merge(pack(line), 1)),
  'leaves a gap after a merge': (line) => merge(pack(line)),
  'skips the last line': (line, index) => (index === line.length - 1 ? line : slide(line)),
};

const seenBy =
  (key: (game: Game) => unknown): Pruning =>
  () => {
    const seen = new Set();
    return (game) => seen.size === seen.add(key(game)).size;
  };

const recordsByDepth =
  (drops: (largest: number, record: number) => boolean): Pruning =>
  () => {
    const records: number[] = [];
    return ({ position, moves }) => {
      if (drops(position.largest, records[moves.length] ?? 0)) return true;
      records[moves.length] = position.largest;
      return false;
    };
  };

const MEMORIES: Record<string, Pruning> = {
  'remembers boards without their depth': seenBy(({ position }) => position),
  'remembers tiles without their cells': seenBy(({ position, moves }) => `${moves.length} ${position.tiles}`),
  'drops a game that is behind at its depth': recordsByDepth((largest, record) => largest < record),
  'drops a game that is not ahead at its depth': recordsByDepth((largest, record) => largest <= record),
};

const BOUNDS: Record<string, Pruning> = {
  'expects one doubling too few': () => (game, best) =>
    game.position.largest <= best && game.position.largest << (MOVES - game.moves.length) <= 2 * best,
  'drops a game that is behind the best': () => (game, best) => game.position.largest < best,
};

const impatient =
  (patience: number, measure: (position: Position) => number): Pruning =>
  () =>
  (game) => {
    let earlier: Game | undefined = game;
    for (let step = 0; step < patience; step++) earlier = earlier?.parent;
    return earlier !== undefined && measure(earlier.position) === measure(game.position);
  };

const UNTRIED = [
  ...DIRECTIONS.flatMap((first) => DIRECTIONS.map((second) => first + second)),
  ...[0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((skipped) => DIRECTIONS.map((move) => `^.{${skipped}}${move}`)),
  ...['^.{9}[LR]', '^.{9}[UD]', '(.)\\1', '(.).\\1', 'LR|RL|UD|DU', '[LR]{3}|[UD]{3}'],
];

const ordersOf = (moves: string): string[] =>
  moves === '' ? [''] : [...moves].flatMap((move) => ordersOf(moves.replace(move, '')).map((rest) => move + rest));

const inEachOrder = (prunings: Record<string, Pruning>, remembers: boolean): Mutant[] =>
  Object.entries(prunings).flatMap(([name, pruning]) =>
    ordersOf('LRUD').map((order) => withPruning(name, pruning, { order, remembers })),
  );

/** The two solvers with no fault put in. */
export const CONTROLS: Mutant[] = [withRule('rule', 'LRUD', slide), withPruning('search', () => () => false)];

/** Small boards are enough to expose all of these. */
export const MUTANTS: Record<string, Mutant[]> = {
  'a wrong rule in one direction or all': Object.entries(RULES).flatMap(([name, rule]) =>
    [...DIRECTIONS, 'LRUD'].map((directions) => withRule(name, directions, rule)),
  ),
  'a move too many or too few': [9, 11].map((moves) => ({
    name: `${moves} moves`,
    solve: (board) => gamesOf(board).largestWithin(gamesOf(board).start, moves),
  })),
  'a pattern of moves never tried': UNTRIED.map((source) => {
    const pattern = new RegExp(source);
    return withPruning(source, () => (game) => pattern.test(game.moves));
  }),
  'an unsound bound under each order of directions': inEachOrder(BOUNDS, false),
  'an unsound memory under each order of directions': inEachOrder(MEMORIES, true),
  'giving up too soon': [1, 2, 3, 4, 5, 6, 7].flatMap((moves) => [
    withPruning(
      `${moves} without a merge`,
      impatient(moves, ({ tiles }) => tiles.length),
    ),
    withPruning(
      `${moves} without growth`,
      impatient(moves, ({ largest }) => largest),
    ),
  ]),
};

export const SHORT_ARRAYS: Mutant[] = [
  withRule('drops the 20th cell', 'LRUD', (line) => slide(line.slice(0, 19))),
  withRule('drops the 20th line', 'LRUD', (line, index) => (index === 19 ? [] : slide(line))),
];
