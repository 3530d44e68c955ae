import { SHAPES, type Shape } from './shapes.ts';

export type Placement = { shape: Shape; top: number; left: number; sum: number };

/** Tries every shape everywhere on a board whose `values` are given row by row. */
export function bestPlacement(rows: number, columns: number, values: ArrayLike<number>): Placement {
  let best: Placement = { shape: SHAPES[0]!, top: 0, left: 0, sum: 0 };
  for (const shape of SHAPES) {
    const first = offset(shape, 0, columns);
    const second = offset(shape, 1, columns);
    const third = offset(shape, 2, columns);
    const fourth = offset(shape, 3, columns);
    for (let top = 0; top + shape.height <= rows; top++) {
      for (let left = 0, at = top * columns; left + shape.width <= columns; left++, at++) {
        const sum = values[at + first]! + values[at + second]! + values[at + third]! + values[at + fourth]!;
        if (sum > best.sum) best = { shape, top, left, sum };
      }
    }
  }
  return best;
}

function offset(shape: Shape, index: number, columns: number): number {
  const cell = shape.cells[index]!;
  return cell[0] * columns + cell[1];
}
