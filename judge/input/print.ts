import type { Declaration, Input } from './declaration.ts';

/** The canonical text: single spaces, and a newline at the end of every line. */
export function printInput(declaration: Declaration, input: Input): string {
  let text = '';
  for (const item of declaration) {
    if (item.kind === 'line') text += `${item.scalars.map(({ name }) => input[name]).join(' ')}\n`;
    else if (item.kind === 'array') text += `${(input[item.name] as number[]).join(' ')}\n`;
    else for (const row of input[item.name] as number[][]) text += `${row.join(' ')}\n`;
  }
  return text;
}
