import type { Declaration, Input } from './declaration.ts';

/** The canonical text: single spaces, and a newline at the end of every line. */
export function printInput(declaration: Declaration, input: Input): string {
  const lines = declaration.flatMap((item): unknown[][] => {
    if (item.kind === 'line') return [item.scalars.map(({ name }) => input[name])];
    return item.kind === 'array' ? [input[item.name] as number[]] : (input[item.name] as number[][]);
  });
  return lines.map((values) => `${values.join(' ')}\n`).join('');
}
