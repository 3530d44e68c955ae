// Rows of equal length: of values with spaces between them, or of characters without.
import { array } from '../../../../generators/index.ts';
import { resolve } from '../bound.ts';
import { type Field, type Grid, remembered, type Strings, type Value } from '../declaration.ts';
import { valuesOf } from '../values/values.ts';
import { checkLength, checkRow, printRow, readRow, rebuilderOf, spanOf, without } from './rows.ts';
import type { Kind } from './types.ts';

type Row = Value[] | string;

const fieldOf = remembered(({ name, each }: Grid): Field => ({ name, domain: each }));

/** The rows of a grid of characters. */
const stringsOf = remembered(
  ({ each, columns }: Grid): Strings => ({
    alphabet: (each as { words: string[] }).words.join(''),
    length: { min: columns, max: columns },
  }),
);

function rowsOf({ joined }: Grid, rows: Value[][]): Value[] | Value[][] {
  return joined ? rows.map((row) => row.join('')) : rows;
}

export const grid: Kind<Grid> = {
  dimensions: ({ rows, columns }) => [rows, columns],

  fields: (item) => [fieldOf(item)],

  cells: ({ rows, columns }, scope) => resolve(rows, scope) * resolve(columns, scope),

  read(item, reader, scope, into) {
    const { name, joined } = item;
    const [height, width] = [resolve(item.rows, scope), resolve(item.columns, scope)];
    const values = valuesOf(joined ? stringsOf(item) : item.each, scope);
    if (!joined) into[name] = array(height, (at) => readRow(reader, `${name}[${at}]`, width, values, scope));
    else if (width === 0) into[name] = array(height, () => '');
    else into[name] = readRow(reader, name, height, values, scope, { vertical: true });
  },

  check(item, input, scope) {
    const rows: unknown = input[item.name];
    const values = valuesOf(item.joined ? stringsOf(item) : item.each, scope);
    if (item.joined) return checkRow(item.name, rows, item.rows, values, scope);
    checkLength(item.name, rows, item.rows, scope);
    for (let at = 0; at < rows.length; at++) checkRow(`${item.name}[${at}]`, rows[at], item.columns, values, scope);
  },

  print({ name, each }, input, printer) {
    for (const row of input[name] as Row[]) {
      if (typeof row === 'string') printer.write(`${row}\n`);
      else printRow(printer, each, row);
    }
  },

  draw(item, sampler, scope, into) {
    const [height, width] = [resolve(item.rows, scope), resolve(item.columns, scope)];
    sampler.spend(height * width);
    // An empty grid may have an empty range too.
    const draw = height * width > 0 ? sampler.many(fieldOf(item), scope) : () => 0;
    into[item.name] = rowsOf(
      item,
      array(height, () => array(width, draw)),
    );
  },

  rebuild(item, input, scope, editor, into) {
    const [rebuilt, width] = [rebuilderOf(fieldOf(item), scope, editor), resolve(item.columns, scope)];
    const rows = (input[item.name] as Row[]).slice(0, resolve(item.rows, scope));
    into[item.name] = rowsOf(
      item,
      rows.map((row) => [...row.slice(0, width)].map(rebuilt)),
    );
  },

  cut(item, input, cut) {
    const columns = spanOf(item.columns, cut, cut.columnStart);
    const rows = without(input[item.name] as Row[], spanOf(item.rows, cut));
    input[item.name] = rows.map((row) => without(row, columns)) as Value[][];
  },
};
