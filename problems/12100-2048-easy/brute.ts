type Cell = { value: number; merged: boolean };

const STEPS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
] as const;

/** Plays all 1,024 games to the end, walking each tile one cell at a time as the statement tells it. */
export function solve(input: string): number {
  const [, ...lines] = input.trim().split('\n');
  let boards = [lines.map((line) => line.trim().split(/\s+/).map(Number))];
  for (let move = 0; move < 5; move++) {
    boards = boards.flatMap((board) => STEPS.map(([down, across]) => tilt(board, down, across)));
  }
  let best = 0;
  for (const board of boards) for (const row of board) best = Math.max(best, ...row);
  return best;
}

function tilt(board: number[][], down: number, across: number): number[][] {
  const cells: Cell[][] = board.map((row) => row.map((value) => ({ value, merged: false })));
  const order = [...board.keys()];
  // The tiles nearest the wall go first.
  if (down + across > 0) order.reverse();
  for (const row of order) for (const column of order) walk(cells, row, column, down, across);
  return cells.map((row) => row.map((cell) => cell.value));
}

function walk(cells: Cell[][], row: number, column: number, down: number, across: number): void {
  const here = cells[row]![column]!;
  const ahead = cells[row + down]?.[column + across];
  if (here.value === 0 || ahead === undefined) return;
  if (ahead.value === 0) {
    ahead.value = here.value;
    here.value = 0;
    walk(cells, row + down, column + across, down, across);
  } else if (ahead.value === here.value && !ahead.merged) {
    ahead.value += here.value;
    ahead.merged = true;
    here.value = 0;
  }
}
