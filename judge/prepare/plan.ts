import { MaxnError } from '../model/errors.ts';
import { suggest } from '../model/text.ts';
import { mixed, type Recipe } from '../problem/recipe.ts';
import type { Group, TestFile } from '../problem/tests.ts';

export type PlannedTest = TestFile | { name: string; recipe: Recipe; seed: string; index: number };

/** A test's seed comes from its group and index alone, so adding a test changes no other. */
export function planGroup(group: Group): PlannedTest[] {
  if ('files' in group) return group.files;
  const { name, recipe, count, firstSeed, mixesSeeds } = group;
  const seedAt = (index: number): string => (mixesSeeds ? mixed(`${name}/${index}`) : `${name}/${index}`);
  return Array.from({ length: count }, (_, index) => ({
    name: `${name}/${index + 1}`,
    recipe,
    seed: firstSeed === undefined ? seedAt(index) : String(firstSeed + index),
    index,
  }));
}

export function planTests({ groups }: { groups: Group[] }): PlannedTest[] {
  return groups.flatMap(planGroup);
}

/** The test of this name, or else those in the group of this name. Throws MaxnError if there are none. */
export function selectTests<T extends { name: string }>(tests: T[], wanted: string): T[] {
  const exact = tests.filter(({ name }) => name === wanted);
  const chosen = exact.length > 0 ? exact : tests.filter(({ name }) => name.startsWith(`${wanted}/`));
  if (chosen.length > 0) return chosen;
  const names = tests.map(({ name }) => name);
  throw new MaxnError(`unknown test "${wanted}"; ${suggest(wanted, names)}`);
}
