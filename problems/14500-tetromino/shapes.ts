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
  const shape: Shape = { name, height: 1, width: 0, cells: [] };
  for (let at = 0; at < picture.length; at++, shape.width++) {
    if (picture[at] === '#') shape.cells.push([shape.height - 1, shape.width]);
    if (picture[at] !== '/') continue;
    shape.height++;
    shape.width = -1;
  }
  return shape;
}

/** The 19 fixed tetrominoes, each with its cells in reading order. Plain loops, since this runs for every answer. */
export const SHAPES: Shape[] = [];
for (const [name, pictures] of Object.entries(PICTURES)) {
  for (const picture of pictures) SHAPES.push(shapeOf(name, picture));
}

/** The cells that a shape covers when the top left of its bounding box is at the given cell. */
export function cellsAt(shape: Shape, top: number, left: number): Cell[] {
  return shape.cells.map(([row, column]) => [top + row, left + column]);
}
