export type Board = number[][];
export type Input = { N: number; M: number; board: Board };
export type Cell = readonly [row: number, column: number];
export type Shape = { name: string; height: number; width: number; cells: Cell[] };

/** Every way that each piece can lie, with `/` between the rows. */
const PICTURES = {
  I: ['####', '#/#/#/#'],
  O: ['##/##'],
  T: ['###/.#.', '.#/##/.#', '.#./###', '#./##/#.'],
  S: ['.##/##.', '#./##/.#'],
  Z: ['##./.##', '.#/##/#.'],
  L: ['#./#./##', '###/#..', '##/.#/.#', '..#/###'],
  J: ['.#/.#/##', '#../###', '##/#./#.', '###/..#'],
};

function shapeOf(name: string, picture: string): Shape {
  const rows = picture.split('/');
  const cells = rows.flatMap((marks, row) =>
    [...marks].flatMap((mark, column): Cell[] => (mark === '#' ? [[row, column]] : [])),
  );
  return { name, height: rows.length, width: rows[0]!.length, cells };
}

/** The 19 fixed tetrominoes, each with its cells in reading order. */
export const SHAPES = Object.entries(PICTURES).flatMap(([name, pictures]) =>
  pictures.map((picture) => shapeOf(name, picture)),
);

/** The cells that a shape covers when the top left of its bounding box is at the given cell. */
export function cellsAt(shape: Shape, top: number, left: number): Cell[] {
  return shape.cells.map(([row, column]) => [top + row, left + column]);
}
