// Works out how many values each site reads, so that a list can be drawn as a whole: sorted, or with a given sum.
import { type Count, countAt } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import { command, NONE } from '../script.ts';
import type { Learning } from './learning.ts';

interface List {
  length: number;
  valueAt(site: number): number;
}

const FACTORS = [1, 2, 3, 4, 5, 6, 8, 9, 10];

/** An exact fit by the simplest formula, or else the nearest. */
function bestFit(lists: List[], scope: number, others: number[]): Count {
  const plain: Count = { scope, first: scope, second: NONE, third: NONE, factor: 1, offset: 0 };
  const forms = [
    plain,
    ...others.flatMap((other) => [
      { ...plain, first: other, second: scope },
      { ...plain, third: other },
    ]),
    { ...plain, second: scope },
  ];
  const shifted = (count: Count): Count => ({ ...count, offset: lists[0]!.length - countAt(count, lists[0]!.valueAt) });
  const errorOf = (count: Count): number =>
    lists.reduce(
      (sum, { length, valueAt }) => sum + Math.abs(Math.log(length / Math.max(1, countAt(count, valueAt)))),
      0,
    );
  const scaled = FACTORS.flatMap((factor) => forms.map((form) => ({ ...form, factor })));
  const exact = [...forms, ...scaled.map(shifted)].find((count) => errorOf(count) === 0);
  return exact ?? scaled.reduce((best, count) => (errorOf(count) < errorOf(best) ? count : best));
}

export function fitCounts({ grammar: { sites, sizes, rules }, probes }: Learning, changed: LoggedInput[]): void {
  for (const [at, site] of sites.entries()) {
    const governing = sizes.filter(({ kind, governs }) => kind === 'count' && governs.includes(at));
    // The length of a string makes it longer, and not more frequent.
    const counting = governing.map((size) => size.site).filter((other) => other < at && other !== site.lengthSite);
    const scope = counting.at(-1) ?? governing.find((size) => size.site === site.lengthSite && site.reads > 1)?.site;
    if (scope === undefined) continue;
    const listsAfter = (size: number): List[] =>
      [...probes, ...changed].flatMap((input) =>
        input.listsOf(at, size).map((list) => ({
          length: list.length,
          valueAt: (other: number) => input.before(list[0]!, other)?.value ?? 0,
        })),
      );
    // The rows of a square grid are as many as they are long.
    const isSquare =
      site.lengthSite !== undefined &&
      listsAfter(site.lengthSite).some(({ length }) => length > 1) &&
      site.lengthSite > scope;
    const inner = isSquare ? site.lengthSite! : scope;
    const lists = listsAfter(inner);
    if (lists.length === 0) continue;
    const fitted = bestFit(
      lists,
      inner,
      counting.filter((other) => other !== inner),
    );
    const byOuter = isSquare ? bestFit(listsAfter(scope), scope, counting.slice(0, -1)) : undefined;
    const isExact = (count: Count, all: List[]): boolean =>
      all.every(({ length, valueAt }) => countAt(count, valueAt) === length);
    site.count = byOuter && !isExact(fitted, lists) ? byOuter : fitted;
    const { first, second, third, factor, offset } = site.count;
    rules.push(command('count', at, site.count.scope, first, second, third, factor, offset));
  }
}
