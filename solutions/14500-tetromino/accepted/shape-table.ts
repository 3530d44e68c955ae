// Tries all 19 shapes at every cell. A module: the judge calls `solve` with the input.
const PICTURES = `
  #### #/#/#/# ##/##
  ###/.#. .#/##/.# .#./### #./##/#.
  .##/##. #./##/.# ##./.## .#/##/#.
  #./#./## ###/#.. ##/.#/.# ..#/###
  .#/.#/## #../### ##/#./#. ###/..#`;

const SHAPES = PICTURES.trim()
  .split(/\s+/)
  .map((picture) => picture.split('/'));

export function solve(input: string): number {
  const numbers = input.trim().split(/\s+/).map(Number);
  const [n = 0, m = 0] = numbers;
  const board = numbers.slice(2);

  let best = 0;
  for (const rows of SHAPES) {
    const offsets = rows.flatMap((marks, row) => [...marks].flatMap((mark, at) => (mark === '#' ? row * m + at : [])));
    for (let top = 0; top + rows.length <= n; top++) {
      for (let left = 0; left + rows[0]!.length <= m; left++) {
        let sum = 0;
        for (const offset of offsets) sum += board[top * m + left + offset]!;
        best = Math.max(best, sum);
      }
    }
  }
  return best;
}
