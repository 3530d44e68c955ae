import type { Random } from '../../../../generators/index.ts';
import type { Printer } from '../../printer.ts';
import type { Bound, Scope } from '../bound.ts';
import type { Field, Input, Item, Value } from '../declaration.ts';
import type { LineReader } from '../reader.ts';
import type { InputSampler } from '../sampler.ts';
import type { Scale } from '../values/types.ts';

/** Sees an input as it is rebuilt, and may change it. */
export interface Editor {
  /** What becomes of each value of a field, or of each character of its strings. Undefined leaves them alone. */
  values?(field: Field, scale: Scale, scope: Scope): ((value: Value) => Value) | undefined;
  /** What to rebuild an item from, in place of the block's own values. */
  item?(item: Item, input: Input, scope: Scope): Input | undefined;
}

/** One size is lowered. Each item of that size loses its elements from `start`, and its columns from `columnStart`. */
export interface Cut {
  before: Scope;
  after: Scope;
  start: number;
  columnStart: number;
  /** The edges of a removed vertex move to a neighbour. */
  merging: boolean;
}

/** All that is known about one kind of item. `input` and `into` are the values of the block that it is in. */
export interface Kind<T extends Item = Item> {
  /** The bounds that give it its size. */
  dimensions(item: T): Bound[];
  fields(item: T): Field[];
  /** How many values it holds. */
  cells(item: T, scope: Scope): number;
  read(item: T, reader: LineReader, scope: Scope, into: Input): void;
  check(item: T, input: Input, scope: Scope): void;
  print(item: T, input: Input, printer: Printer): void;
  draw(item: T, sampler: InputSampler, scope: Scope, into: Input): void;
  /** Copies it through the editor, and brings it back within its sizes, bounds and rules as far as it can. */
  rebuild(item: T, input: Input, scope: Scope, editor: Editor, into: Input): void;
  /** Changes `input`, which is a shallow copy. */
  cut(item: T, input: Input, cut: Cut): void;
  /** Simpler values of the same sizes, which lowering one value at a time would not find. */
  simpler?(item: T, input: Input): Iterable<Input[string]>;
  /** The measure that `simpler` lowers. It breaks ties between inputs whose values are equally small. */
  disorder?(item: T, input: Input): number;
  /** A small change to its structure, which may break its rules. */
  nudge?(item: T, input: Input, scope: Scope, random: Random): Input[string];
}

export type KindOf = (item: Item) => Kind;
