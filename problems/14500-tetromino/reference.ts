import { bestPlacement } from './best-placement.ts';

const ZERO = '0'.charCodeAt(0);

export function solve(input: string): number {
  // Reads digits in place: splitting a 500 by 500 board into strings takes longer than solving it.
  let at = 0;
  const nextInteger = (): number => {
    while (input.charCodeAt(at) < ZERO) at++;
    let value = 0;
    while (at < input.length && input.charCodeAt(at) >= ZERO) value = value * 10 + input.charCodeAt(at++) - ZERO;
    return value;
  };

  const rows = nextInteger();
  const columns = nextInteger();
  const values = new Uint16Array(rows * columns);
  for (let cell = 0; cell < values.length; cell++) values[cell] = nextInteger();
  return bestPlacement(rows, columns, values).sum;
}
