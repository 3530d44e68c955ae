type Board = number[][];

/** Lists every board that ten moves can lead to, with no bound. Beyond about 6 by 6 there are too many. */
export function solve(input: string): number {
  const [, ...lines] = input.trim().split('\n');
  let boards = [lines.map((line) => line.trim().split(/\s+/).map(Number))];
  for (let move = 0; move < 10; move++) {
    const distinct = new Map(boards.flatMap(afterEachMove).map((board) => [board.join(), board]));
    boards = [...distinct.values()];
  }
  let best = 0;
  for (const board of boards) for (const row of board) best = Math.max(best, ...row);
  return best;
}

function afterEachMove(rows: Board): Board[] {
  const columns = transpose(rows);
  return [rows.map(toStart), rows.map(toEnd), transpose(columns.map(toStart)), transpose(columns.map(toEnd))];
}

function toStart(line: number[]): number[] {
  const waiting = line.filter((tile) => tile > 0);
  return line.map(() => {
    const tile = waiting.shift() ?? 0;
    return waiting[0] === tile ? tile + waiting.shift()! : tile;
  });
}

function toEnd(line: number[]): number[] {
  return toStart([...line].reverse()).reverse();
}

function transpose(board: Board): Board {
  return board.map((_, column) => board.map((row) => row[column]!));
}
