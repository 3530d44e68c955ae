// A row of values, which may be distinct, sorted or a permutation.
import { array as arrayOf } from '../../../../generators/index.ts';
import { chunksOf, triesFor } from '../../shrink-steps.ts';
import { InvalidInput, resolve, type Scope } from '../bound.ts';
import { type Field, type List, lengthOf, remembered, type Value } from '../declaration.ts';
import type { InputSampler } from '../sampler.ts';
import { anyMagnitude } from '../values/textures.ts';
import type { Values } from '../values/types.ts';
import { spell, valuesOf } from '../values/values.ts';
import { checkRow, printRow, readRow, rebuilderOf, spanOf, stringSizeOf, type Violation, without } from './rows.ts';
import type { Kind } from './types.ts';

const DRAWS_FOR_A_NEW_VALUE = 12;

const fieldOf = remembered(({ name, each }: List): Field => ({ name, domain: each }));

function violationIn({ name, each, distinct, sorted }: List, row: Value[], values: Values): Violation | undefined {
  if (!distinct && !sorted) return undefined;
  const seen = new Map<string, number>();
  for (const [at, value] of row.entries()) {
    const text = String(spell(each, value));
    if (seen.has(text)) return [at, `${name}[${at}] is ${text}, as ${name}[${seen.get(text)}] is; they have to differ`];
    if (distinct) seen.set(text, at);
    if (sorted && at > 0 && values.compare(row[at - 1]!, value) * (sorted === 'ascending' ? 1 : -1) > 0)
      return [at, `${name}[${at}] is ${text} after ${row[at - 1]}, expected ${sorted} order`];
  }
  return undefined;
}

/** Replaces each repeated value with the simplest unused one, and sorts. */
function repaired({ distinct, sorted }: List, given: Value[], values: Values): Value[] {
  let row = given;
  if (distinct) {
    const [present, seen] = [new Set(row), new Set<Value>()];
    let next = 0;
    row = row.map((value) => {
      if (seen.size < seen.add(value).size) return value;
      while (next < values.count && present.has(values.at(next))) next++;
      return next < values.count ? values.at(next++) : value;
    });
  }
  return sorted ? row.sort((a, b) => values.compare(a, b) * (sorted === 'ascending' ? 1 : -1)) : row;
}

function drawDistinct(item: List, length: number, sampler: InputSampler, scope: Scope): Value[] {
  const { random } = sampler;
  const values = sampler.choices(fieldOf(item), scope);
  if (values.count < length)
    throw new InvalidInput(`${item.name} needs ${length} distinct values, and there are only ${values.count}`);
  const isDense = values.count <= 2 * length;
  const [draw, seen] = [sampler.many(fieldOf(item), scope), new Set<Value>()];
  const fresh = (): Value => {
    let value = draw();
    for (let draws = 1; draws < DRAWS_FOR_A_NEW_VALUE && seen.has(value); draws++) value = draw();
    seen.add(value);
    return value;
  };
  const row = isDense
    ? random.shuffle(arrayOf(values.count, (index) => values.at(index))).slice(0, length)
    : arrayOf(length, fresh);
  if (sampler.order) return repaired({ ...item, sorted: item.sorted ?? sampler.order }, row, values);
  if (!sampler.isVaried || random.chance(0.6)) return repaired(item, row, values);
  const ordered = repaired({ ...item, sorted: item.sorted ?? random.pick(['ascending', 'descending']) }, row, values);
  return item.sorted || random.chance(0.5) ? ordered : withPartReversed(ordered, sampler.random);
}

function withPartReversed(row: Value[], random: InputSampler['random']): Value[] {
  const count = anyMagnitude(random, row.length);
  const start = random.int(0, row.length - count);
  return row.map((value, at) => (at >= start && at < start + count ? row[2 * start + count - 1 - at]! : value));
}

/** What is left of a permutation, renumbered so that its order stays. */
function ranked(row: number[], first: number): number[] {
  const ranks = new Map(row.toSorted((a, b) => a - b).map((value, rank) => [value, first + rank]));
  return row.map((value) => ranks.get(value)!);
}

export const array: Kind<List> = {
  dimensions: (item) => [item.length, stringSizeOf(fieldOf(item)) ?? 1],

  fields: (item) => [fieldOf(item)],

  cells: (item, scope) => resolve(item.length, scope) * resolve(stringSizeOf(fieldOf(item)) ?? 1, scope),

  read(item, reader, scope, into) {
    const values = valuesOf(item.each, scope);
    const rules = { vertical: item.vertical, violationIn: (row: Value[]) => violationIn(item, row, values) };
    into[item.name] = readRow(reader, item.name, resolve(item.length, scope), values, scope, rules);
  },

  check(item, input, scope) {
    const values = valuesOf(item.each, scope);
    checkRow(item.name, input[item.name], item.length, values, scope);
    const violation = violationIn(item, input[item.name] as Value[], values);
    if (violation) throw new InvalidInput(violation[1]);
  },

  print: ({ name, each, vertical }, input, printer) => printRow(printer, each, input[name] as Value[], vertical),

  draw(item, sampler, scope, into) {
    const length = resolve(item.length, scope);
    sampler.spend(length);
    // An empty array may have an empty range too.
    if (length === 0) into[item.name] = [];
    else if (item.distinct) into[item.name] = drawDistinct(item, length, sampler, scope);
    else
      into[item.name] = repaired(item, arrayOf(length, sampler.many(fieldOf(item), scope)), valuesOf(item.each, scope));
  },

  rebuild(item, input, scope, editor, into) {
    const row = (input[item.name] as Value[]).slice(0, resolve(item.length, scope));
    into[item.name] = repaired(item, row.map(rebuilderOf(fieldOf(item), scope, editor)), valuesOf(item.each, scope));
  },

  cut(item, input, cut) {
    let row = without(input[item.name] as Value[], spanOf(item.length, cut));
    const width = lengthOf(fieldOf(item)) ? undefined : stringSizeOf(fieldOf(item));
    if (width !== undefined) row = row.map((word) => without(word as string, spanOf(width, cut, cut.columnStart)));
    input[item.name] = item.permutation
      ? ranked(row as number[], valuesOf(item.each, cut.before).at(0) as number)
      : row;
  },

  *simpler(item, input) {
    const row = input[item.name] as Value[];
    const tries = triesFor(row.length);
    if (item.permutation) {
      const identity = (row as number[]).toSorted((a, b) => a - b);
      yield identity;
      for (const [at, value] of identity.slice(0, tries).entries())
        yield row.with(row.indexOf(value), row[at]!).with(at, value);
    }
    if (!lengthOf(fieldOf(item))) return;
    const words = row as string[];
    yield words.map((word) => word.slice(0, Math.ceil(word.length / 2)));
    for (const [at, word] of words.slice(0, tries).entries())
      for (const span of chunksOf(word.length, Math.min(16, tries))) yield words.with(at, without(word, span));
  },

  disorder(item, input) {
    const row = item.permutation ? (input[item.name] as number[]) : [];
    return row.reduce((sum, value, at) => sum + (value - at) * (value - at), 0);
  },

  nudge: (item, input, _, random) => withPartReversed(input[item.name] as Value[], random),
};
