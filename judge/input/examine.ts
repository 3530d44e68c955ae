// Completes a declaration as it was written, and finds what makes it impossible.
import { formula, namesIn, textOf } from './bound.ts';
import { Corners } from './corners.ts';
import { type Declaration, type Field, type Item, itemsOf, lengthOf } from './declaration.ts';
import { allVariablesOf } from './fields.ts';
import { kindOf } from './kinds/kind.ts';
import { impose, needsOf } from './needs.ts';

/** Does some work on a part of the declaration, and reports what it throws at that part's place. */
export type Blame = (part: Item | Field, work: () => void) => void;

function examineField(field: Field, corners: Corners, mayBeUnused: boolean): void {
  const { name, domain } = field;
  const range = 'alphabet' in domain ? domain.length : domain;
  if (!('min' in range)) return;
  if (!mayBeUnused && !corners.allow(range.min, range.max))
    throw new Error(`${name} can have no value: ${textOf(range.min)} is always above ${textOf(range.max)}`);
  if (corners.isWide(range.min) || corners.isWide(range.max)) range.wide = true;
  if (!('alphabet' in domain)) return;
  if (range.wide) throw new Error(`the length of ${name} can pass 2^53`);
  if (corners.valuesOf(range.min).some((length) => length < 1))
    throw new Error(`${name} can be empty, and an empty string can't be told from a missing one`);
}

function examineSizes(item: Item, corners: Corners): void {
  if (item.kind === 'line') return;
  for (const size of kindOf(item).dimensions(item)) {
    if (corners.isWide(size)) throw new Error(`the size ${textOf(size)} of ${item.name} can pass 2^53`);
    if (corners.valuesOf(size).some((value) => value < 0))
      throw new Error(`the size ${textOf(size)} of ${item.name} can be negative`);
  }
  for (const { less, more, fault } of needsOf(item)) if (!corners.allow(less, more)) throw new Error(fault);
  if (item.kind !== 'repeat') return;
  for (const { of, most } of item.totals) {
    if (!corners.allow(formula(item.count, '*', of), most))
      throw new Error(`the sum of ${textOf(of)} is always above ${most}`);
  }
}

function examineBlock(block: Declaration, corners: Corners, blame: Blame): void {
  for (const item of block) {
    const isLine = item.kind === 'line';
    for (const field of kindOf(item).fields(item)) {
      blame(isLine ? field : item, () => {
        const sizes = isLine
          ? []
          : kindOf(item)
              .dimensions(item)
              .filter((size) => size !== lengthOf(field)?.name);
        examineField(
          field,
          corners,
          sizes.some((size) => corners.valuesOf(size).every((value) => value === 0)),
        );
        if (isLine || lengthOf(field)) corners.add(lengthOf(field) ?? field);
      });
    }
    if (item.kind === 'repeat') examineBlock(item.block, corners, blame);
    blame(item, () => examineSizes(item, corners));
  }
}

/** Narrows sizes to what the items need, and marks the ranges that pass 2^53. */
export function examine(declaration: Declaration, blame: Blame): void {
  // First as written, so that a message speaks of what the author wrote.
  const corners = new Corners();
  examineBlock(declaration, corners, blame);
  const variables = allVariablesOf(declaration);
  for (const item of itemsOf(declaration)) {
    blame(item, () => {
      for (const need of needsOf(item)) if (!corners.ensure(need.less, need.more)) impose(need, variables);
      // Ranges of plain numbers and names stay as they are: narrowing those would change what their seeds draw.
      for (const { domain } of item.kind === 'line' ? item.scalars : []) {
        if (
          'min' in domain &&
          [domain.min, domain.max].some((end) => typeof end === 'object' && namesIn(end).length > 0)
        )
          impose({ less: domain.min, more: domain.max }, variables);
      }
    });
  }
}
