import { type InputText, Printer } from '../printer.ts';
import { printBlock } from './block.ts';
import type { Declaration, Input } from './declaration.ts';

/** The canonical text: single spaces, and a newline at the end of every line. */
export function printInput(declaration: Declaration, input: Input): InputText {
  const printer = new Printer();
  printBlock(declaration, input, printer);
  return printer.finish();
}
