// A declaration with some of its domains replaced, as a subtask has it.
import type { Declaration, Domain, Field, Item, Range } from './declaration.ts';
import type { Narrowing } from './sample.ts';

export function narrowed(declaration: Declaration, narrowing: Narrowing): Declaration {
  const given = (name: string): Domain | undefined => (Object.hasOwn(narrowing, name) ? narrowing[name] : undefined);
  const domainOf = ({ name, domain }: Field): Domain => {
    const [own, length] = [given(name) ?? domain, given(`len(${name})`)];
    return length ? { ...own, length: length as Range } : own;
  };
  return declaration.map((item): Item => {
    if (item.kind === 'line')
      return { ...item, scalars: item.scalars.map((one) => ({ ...one, domain: domainOf(one) })) };
    if (item.kind === 'repeat') return { ...item, block: narrowed(item.block, narrowing) };
    if ('each' in item) return { ...item, each: domainOf({ name: item.name, domain: item.each }) };
    return item.kind === 'graph' && item.weight ? { ...item, weight: given(item.name) ?? item.weight } : item;
  });
}
