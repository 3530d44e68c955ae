// Rules on the lists that one site reads. The letters of a site's strings are a list too, with a row for each string.
import { type LoggedInput, splitBy } from '../logged-input.ts';
import { command, NONE } from '../script.ts';
import type { Read } from '../trace.ts';
import { type Candidate, NARROWING } from './candidate.ts';
import type { Learning } from './learning.ts';
import { comparedWith, isSentinel } from './value-rules.ts';

interface List {
  rows: number[][];
  values: number[];
  /** The latest value of another site as the list began. */
  valueAt(site: number): number | undefined;
}

type Test = (list: List) => boolean;
type Word = string | number | boolean;
/** Its cost, its commands without the site, and whether a list obeys it. */
type ListRule = [cost: number, commands: Word[][], test: Test | undefined];

const MOST_SYMBOLS = 12;
const TAKEN_FROM_EXAMPLES = ['quota', 'ends', 'diagonal', 'border'];
const FEW_LISTS = 4;
const GUESS_COST = 6;

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const countOf = (values: number[], symbol: number): number => values.filter((value) => value === symbol).length;

function listsIn(learning: Learning, input: LoggedInput, site: number, ofLetters: boolean, inRow: boolean): List[] {
  const scope = learning.grammar.sites[site]!.count?.scope ?? NONE;
  const rowsOf = (reads: Read[]): number[][] =>
    ofLetters
      ? reads.map(({ text }) => [...Buffer.from(text)])
      : splitBy(reads, ({ line }) => line).map((row) => row.map(({ value }) => value));
  return input
    .listsOf(site, scope)
    .map((reads) => reads.filter(({ turn }) => !isSentinel(learning, input, turn)))
    .flatMap((reads) => (inRow ? splitBy(reads, (read) => (ofLetters ? read : read.line)) : [reads]))
    .filter((reads) => reads.length > 0)
    .map((reads) => {
      const rows = rowsOf(reads);
      return { rows, values: rows.flat(), valueAt: (other: number) => input.before(reads[0]!, other)?.value };
    });
}

function* orderRules(inRow: boolean): Generator<ListRule> {
  yield [inRow ? 2 : 2.5, [['distinct', inRow]], ({ values }) => new Set(values).size === values.length];
  for (const direction of [1, -1]) {
    for (const gap of [0, 1]) {
      const isSorted: Test = ({ values }) =>
        values.every((value, at) => at === 0 || direction * (value - values[at - 1]!) >= gap);
      yield [5 + gap, [['sorted', inRow, direction, gap]], isSorted];
    }
  }
}

function* sumRules(inRow: boolean, totals: number[], first: List): Generator<ListRule> {
  for (const total of totals) {
    yield [6, [['sum', inRow, false, total, 0]], ({ values, valueAt }) => sumOf(values) <= (valueAt(total) ?? 0)];
    yield [7, [['sum', inRow, true, total, 0]], ({ values, valueAt }) => sumOf(values) === valueAt(total)];
  }
  const constant = sumOf(first.values);
  if (constant !== 0) yield [11, [['sum', inRow, true, NONE, constant]], ({ values }) => sumOf(values) === constant];
}

function* symbolRules(inRow: boolean, symbols: number[], totals: number[], lists: List[]): Generator<ListRule> {
  const hasQuota =
    (symbol: number, count: number): Test =>
    ({ values }) =>
      countOf(values, symbol) === count;
  const quotas = symbols
    .map((symbol) => [symbol, countOf(lists[0]!.values, symbol)] as const)
    .filter(([symbol, count]) => count > 0 && lists.every(hasQuota(symbol, count)));
  // One check often counts several symbols, such as a start and an end.
  for (const chosen of [quotas, ...quotas.map((quota) => [quota])].filter(({ length }) => length > 0)) {
    const commands = chosen.map(([symbol, count]) => ['quota', inRow, symbol, NONE, count]);
    yield [
      6 - chosen.length / 100,
      commands,
      (list) => chosen.every(([symbol, count]) => hasQuota(symbol, count)(list)),
    ];
  }
  for (const symbol of symbols) {
    for (const total of totals)
      yield [6, [['quota', inRow, symbol, total, 0]], (list) => hasQuota(symbol, list.valueAt(total) ?? -1)(list)];
    // A rule for "at least once" or "at most so often" is met by exactly once.
    yield [NARROWING + 1, [['quota', inRow, symbol, NONE, 1]], ({ values }) => values.includes(symbol)];
    yield [NARROWING + 1, [['quota', inRow, symbol, NONE, 2]], ({ values }) => countOf(values, symbol) >= 2];
  }
  const [start, end] = [lists[0]!.values[0]!, lists[0]!.values.at(-1)!];
  const [starts, ends]: [Test, Test] = [({ values }) => values[0] === start, ({ values }) => values.at(-1) === end];
  yield [4, [['ends', inRow, false, start]], starts];
  yield [4, [['ends', inRow, true, end]], ends];
  yield [
    4.5,
    [
      ['ends', inRow, false, start],
      ['ends', inRow, true, end],
    ],
    (list) => starts(list) && ends(list),
  ];
}

function* gridRules({ values: [corner = 0] }: List): Generator<ListRule> {
  yield [3, [['diagonal', corner]], ({ rows }) => rows.every((row, at) => (row[at] ?? corner) === corner)];
  const isSymmetric: Test = ({ rows }) =>
    rows.every((row, y) => row.every((value, x) => (rows[x]?.[y] ?? value) === value));
  yield [4, [['symmetric']], isSymmetric];
  const isBordered: Test = ({ rows }) =>
    [...rows[0]!, ...rows.at(-1)!, ...rows.flatMap((row) => [row[0], row.at(-1)])].every((value) => value === corner);
  yield [5, [['border', corner]], isBordered];
}

function* letterRules(symbols: number[]): Generator<ListRule> {
  const [zero, pairs] = [
    '0'.charCodeAt(0),
    ['()', '[]', '{}', '<>'].map((pair) => [...Buffer.from(pair)] as [number, number]),
  ];
  yield [1, [['not-first', zero]], ({ rows }) => rows.every((row) => row.length < 2 || row[0] !== zero)];
  for (const [opening, closing] of pairs.filter(([letter]) => symbols.includes(letter))) {
    const isBalanced = (row: number[]): boolean => {
      let depth = 0;
      for (const letter of row) {
        depth += Number(letter === opening) - Number(letter === closing);
        if (depth < 0) return false;
      }
      return depth === 0;
    };
    yield [5, [['balanced', opening, closing]], ({ rows }) => rows.every(isBalanced)];
  }
}

function* indexRules(): Generator<ListRule> {
  for (const offset of [0, 1, 2]) {
    yield [2, [['not-index', offset]], ({ values }) => values.every((value, at) => value !== at + offset)];
    // Examples often number a tree's vertices in any order, and any tree can be numbered so that this holds.
    yield [12 - offset, [['earlier', offset]], undefined];
  }
}

function* rulesOfView(learning: Learning, site: number, ofLetters: boolean, inRow: boolean): Generator<Candidate> {
  const cached = new WeakMap<LoggedInput, List[]>();
  const listsOf = (input: LoggedInput): List[] => {
    if (!cached.has(input)) cached.set(input, listsIn(learning, input, site, ofLetters, inRow));
    return cached.get(input)!;
  };
  const lists = learning.probes.flatMap(listsOf).filter(({ values }) => values.length > 0);
  if (lists.every(({ values }) => values.length < 2)) return;
  const { sites } = learning.grammar;
  const totals = comparedWith(learning, site).filter((other) => sites[other]!.kind === 'integer');
  const found = [...new Set(lists.flatMap(({ values }) => values))].sort((a, b) => a - b);
  const symbols = found.length <= MOST_SYMBOLS ? found : found.slice(0, ofLetters ? 4 * MOST_SYMBOLS : 2);
  const isOneForEachLabel = ({ values, valueAt }: List): boolean =>
    totals.some((total) => Math.abs((valueAt(total) ?? -2) - values.length) <= 1);
  const isNumbers = !ofLetters && sites[site]!.kind !== 'string';
  const rules = [
    ...(isNumbers || ofLetters ? [...orderRules(inRow), ...symbolRules(inRow, symbols, totals, lists)] : []),
    ...(ofLetters ? [] : sumRules(inRow, totals, lists[0]!)),
    ...(inRow || !(isNumbers || ofLetters) ? [] : gridRules(lists[0]!)),
    ...(!inRow && ofLetters ? letterRules(found) : []),
    ...(!inRow && sites[site]!.role === 'label' && lists.every(isOneForEachLabel) ? indexRules() : []),
  ];
  for (const [cost, all, test] of rules) {
    const commands = all.map(([name, ...words]) =>
      ofLetters ? command('letters', site, name!, ...words) : command(name!, site, ...words),
    );
    // A few lists share a first value or a count of some symbol by chance.
    const isGuess = lists.length < FEW_LISTS && TAKEN_FROM_EXAMPLES.includes(String(all[0]![0]));
    yield {
      site,
      commands,
      cost: cost + (isGuess ? GUESS_COST : 0),
      holds: test && ((input) => listsOf(input).every(test)),
    };
  }
}

export function* listRules(learning: Learning, site: number): Generator<Candidate> {
  const isString = learning.grammar.sites[site]!.kind === 'string';
  for (const ofLetters of isString ? [false, true] : [false])
    for (const inRow of [false, true]) yield* rulesOfView(learning, site, ofLetters, inRow);
}
