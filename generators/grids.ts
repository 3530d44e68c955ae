/** An array that grows leaves its earlier copies behind, so a long one is given its whole room at once. */
const PREALLOCATED = { from: 2 ** 16, below: 2 ** 25 };

/** An array of `length` items, made first to last. */
export function array<T>(length: number, item: (index: number) => T): T[] {
  const items: T[] = length >= PREALLOCATED.from && length < PREALLOCATED.below ? new Array(Math.ceil(length)) : [];
  for (let index = 0; index < length; index++) items[index] = item(index);
  return items;
}

/** A grid of `rows` by `columns` cells, made row by row. */
export function grid<T>(rows: number, columns: number, cell: (row: number, column: number) => T): T[][] {
  return array(rows, (row) => array(columns, (column) => cell(row, column)));
}

/** The grid with its rows as columns. */
export function transpose<T>(cells: readonly (readonly T[])[]): T[][] {
  return grid(cells[0]?.length ?? 0, cells.length, (row, column) => cells[column]![row]!);
}

/** The grid with left and right swapped. */
export function mirror<T>(cells: readonly (readonly T[])[]): T[][] {
  return cells.map((row) => row.toReversed());
}

/** The grid turned a quarter clockwise. */
export function rotate<T>(cells: readonly (readonly T[])[]): T[][] {
  return mirror(transpose(cells));
}
