// Named values on one line.
import { resolve } from '../bound.ts';
import type { Line, Value } from '../declaration.ts';
import { bind, spell, valuesOf } from '../values/values.ts';
import { outside, rebuilderOf, spanOf, stringSizeOf, without } from './rows.ts';
import type { Kind } from './types.ts';

export const line: Kind<Line> = {
  dimensions: ({ scalars }) => scalars.flatMap((field) => stringSizeOf(field) ?? []),

  fields: ({ scalars }) => scalars,

  cells: ({ scalars }, scope) => scalars.reduce((sum, field) => sum + resolve(stringSizeOf(field) ?? 0, scope), 0),

  read({ scalars }, reader, scope, into) {
    reader.startLine(scalars[0]!.name);
    for (const field of scalars) {
      const value = reader.take(() => field.name, valuesOf(field.domain, scope), scope);
      into[field.name] = value;
      bind(field, value, scope);
    }
    reader.endLine(scalars.at(-1)!.name);
  },

  check({ scalars }, input, scope) {
    for (const field of scalars) {
      const [value, values] = [input[field.name] as Value, valuesOf(field.domain, scope)];
      if (!values.allows(value)) throw outside(field.name, value, values, scope);
      bind(field, value, scope);
    }
  },

  print: ({ scalars }, input, printer) =>
    printer.write(`${scalars.map(({ name, domain }) => spell(domain, input[name] as Value)).join(' ')}\n`),

  draw({ scalars }, sampler, scope, into) {
    for (const field of scalars) {
      const value = 'alphabet' in field.domain ? sampler.many(field, scope)() : sampler.one(field, scope);
      into[field.name] = value;
      bind(field, value, scope);
    }
  },

  rebuild({ scalars }, input, scope, editor, into) {
    for (const field of scalars) {
      const value = rebuilderOf(field, scope, editor)(input[field.name] as Value);
      into[field.name] = value;
      bind(field, value, scope);
    }
  },

  cut({ scalars }, input, cut) {
    for (const field of scalars) {
      const size = stringSizeOf(field);
      if (size !== undefined) input[field.name] = without(input[field.name] as string, spanOf(size, cut));
    }
  },
};
