import { inspect } from 'node:util';
import {
  type Bound,
  type Declaration,
  type Domain,
  describeDomain,
  type Input,
  InvalidInput,
  membership,
  resolve,
} from './declaration.ts';

function show(value: unknown): string {
  return value === undefined ? 'missing' : inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 30 });
}

function outside(name: string, value: unknown, domain: Domain, input: Input): InvalidInput {
  return new InvalidInput(`${name} is ${show(value)}, expected ${describeDomain(domain, input)}`);
}

function checkLength(name: string, list: unknown, length: Bound, input: Input): asserts list is unknown[] {
  if (!Array.isArray(list)) throw new InvalidInput(`${name} is ${show(list)}, expected an array`);
  if (list.length === resolve(length, input)) return;
  const wanted = typeof length === 'string' ? `${length} = ${input[length]}` : length;
  throw new InvalidInput(`${name} has length ${list.length}, expected ${wanted}`);
}

function checkRow(name: string, row: unknown, length: Bound, each: Domain, input: Input): void {
  checkLength(name, row, length, input);
  const allows = membership(each, input);
  for (let at = 0; at < row.length; at++) if (!allows(row[at])) throw outside(`${name}[${at}]`, row[at], each, input);
}

/** Throws InvalidInput, naming the first value at fault, unless `value` is an input of this declaration. */
export function checkInput(declaration: Declaration, value: unknown): asserts value is Input {
  if (typeof value !== 'object' || value === null) throw new InvalidInput(`it is ${show(value)}, expected an object`);
  const input = value as Input;
  for (const item of declaration) {
    if (item.kind === 'line') {
      for (const { name, domain } of item.scalars) {
        if (!membership(domain, input)(input[name])) throw outside(name, input[name], domain, input);
      }
    } else if (item.kind === 'array') {
      checkRow(item.name, input[item.name], item.length, item.each, input);
    } else {
      const rows: unknown = input[item.name];
      checkLength(item.name, rows, item.rows, input);
      for (let at = 0; at < rows.length; at++)
        checkRow(`${item.name}[${at}]`, rows[at], item.columns, item.each, input);
    }
  }
}
