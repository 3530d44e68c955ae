// A declaration under further rules, as a subtask has it.
import { type Bound, evaluate, formula, namesIn, textOf } from './bound.ts';
import type { Declaration, Domain, Field, Item, Range } from './declaration.ts';
import { examine } from './examine.ts';
import type { Narrowing } from './sample.ts';

function overlapOf(declared: Range, own: Range): Range {
  const tighter = (first: Bound, operator: 'min' | 'max', second: Bound): Bound =>
    textOf(first) === textOf(second) ? first : formula(first, operator, second);
  return { ...declared, min: tighter(own.min, 'max', declared.min), max: tighter(own.max, 'min', declared.max) };
}

/** An end that depends on another value rules out no member here. */
function holds(domain: Domain, value: number): boolean {
  if ('values' in domain) return domain.values.includes(value);
  const [min, max] = [(domain as Range).min, (domain as Range).max].map((end) =>
    namesIn(end).length > 0 ? value : evaluate(end, {}),
  );
  return min! <= value && value <= max!;
}

/** The values that both allow. Throws if there are none, or if they can't be written as one domain. */
function within({ name, domain: declared }: Field, own: Domain): Domain {
  if ('min' in declared && 'min' in own) return overlapOf(declared, own);
  if ('words' in own) return own;
  const filled = <T>(kept: T[]): T[] => {
    if (kept.length === 0) throw new Error(`this leaves ${name} none of the values that the input allows`);
    return kept;
  };
  if ('alphabet' in declared && 'alphabet' in own)
    return {
      ...declared,
      alphabet: filled([...own.alphabet].filter((one) => declared.alphabet.includes(one))).join(''),
    };
  if ('min' in own && [own.min, own.max].flatMap(namesIn).length > 0)
    throw new Error(`${name} is declared as a list of values, so its bounds here have to be numbers`);
  const { values } = ('values' in own ? own : declared) as { values: number[] };
  return { values: filled(values.filter((value) => holds(own, value) && holds(declared, value))) };
}

function narrowBlock(block: Declaration, narrowing: Narrowing, totals: Map<string, number>): Declaration {
  const given = (name: string): Domain | undefined => (Object.hasOwn(narrowing, name) ? narrowing[name] : undefined);
  const domainOf = (field: Field): Domain => {
    const [own, length] = [given(field.name), given(`len(${field.name})`)];
    const domain = own ? within(field, own) : field.domain;
    if (!length || !('alphabet' in domain)) return domain;
    if (!('min' in length)) throw new Error(`the length of ${field.name} takes a range, such as 1..10`);
    return { ...domain, length: overlapOf(domain.length, length) };
  };
  return block.map((item): Item => {
    if (item.kind === 'line')
      return { ...item, scalars: item.scalars.map((one) => ({ ...one, domain: domainOf(one) })) };
    if ('each' in item) return { ...item, each: domainOf({ name: item.name, domain: item.each }) };
    if (item.kind === 'graph')
      return { ...item, weight: item.weight && domainOf({ name: item.name, domain: item.weight }) };
    if (item.kind !== 'repeat') return item;
    const lowered = item.totals.map(({ of, most }) => ({ of, most: Math.min(most, totals.get(textOf(of)) ?? most) }));
    return { ...item, block: narrowBlock(item.block, narrowing, totals), totals: lowered };
  });
}

/** `totals` tighten the bounds on a repeat's sums, by what is summed. Throws if no input meets the rules. */
export function narrowed(declaration: Declaration, narrowing: Narrowing, totals: Map<string, number>): Declaration {
  // Examining changes the domains in place, and those that were not narrowed are still the problem's own.
  const copy = structuredClone(narrowBlock(declaration, narrowing, totals));
  examine(copy, (_, work) => work());
  return copy;
}
