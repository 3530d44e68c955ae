import { expect, test } from 'vitest';
import { bench, generate, stress } from '../../judge/index.ts';
import { openProblem, withRuntime } from '../../judge/operations/runtime.ts';
import { fileWith, folderWith } from '../support/files.ts';

const SPEC = `maxn: 1
input:
  - cases:
      count: 1..200
      total: { N: 400 }
      input:
        - line: [N: 1..400, X: 1..10^18, rate: 0.00..1.00]
        - tree: { name: edges, vertices: N }
reference: reference.ts
tests:
  - { group: own, generator: paths, with: { N: 2..min(3, 9), X: 10^18-1 } }
  - { group: many, generator: random, with: { T: 200, N: 2 } }
`;

const GENERATORS = `import { tree } from 'maxn/generators';
export const paths = (random, { N, X }) => ({ T: 1, cases: [{ N, X, rate: 0.5, edges: tree(random, N, 'path') }] });
export const validate = ({ cases }) =>
  cases.every(({ X, rate }) => typeof X === 'bigint' && /^\\d\\.\\d\\d$/.test(rate)) ? undefined : 'wrong types';`;

const problem = folderWith({
  'problem.yaml': SPEC,
  'generators.ts': GENERATORS,
  'reference.ts': "export const solve = (text) => text.trim().split('\\n').length;",
});

/** Counts the lines. `twist` sees `x` and `degree` after each edge. */
const solution = (twist) =>
  fileWith(
    'lines.c',
    `#include <stdio.h>
int main(void) {
  int cases, n, u, v, lines = 1;
  for (scanf("%d", &cases); cases--; lines++) {
    long x; int degree[401] = {0};
    for (scanf("%d %ld %*s", &n, &x); --n; lines++) { scanf("%d %d", &u, &v); degree[u]++, degree[v]++; ${twist} }
  }
  printf("%d\\n", lines);
}`,
  );

test("authors' code gets bigints and exact decimals, and gen --max fills the total", async () => {
  expect((await generate(problem, { test: 'own/1' })).input).toMatch(/^1\n[23] 999999999999999999 0.50\n1 2\n/);
  expect((await generate(problem, { max: true })).sizes).toEqual({ T: 1, N: 400, 'sum(N)': 400 });
});

test('the input model says which bounds a text reaches', async () => {
  const { model } = await withRuntime({}, async (runtime) => (await openProblem(runtime, problem, {})).inputModel());
  const reached = model.boundsReachedBy(await model.validate('1\n1 5 1\n'));
  expect(reached).toEqual(['T = 1', 'N = 1', 'rate = 1.00']);
});

test('stress finds a bug that needs a shape and a 64-bit value, and shrinks it to the smallest', async () => {
  const wrong = solution('if (x > 1L << 53 && (degree[u] == 3 || degree[v] == 3)) lines++;');
  const { counterexample } = await stress(problem, wrong, { seed: '1' });
  expect(counterexample.input).toBe('1\n4 9007199254740993 0.00\n1 2\n1 3\n1 4\n');
});

test("bench's ladder raises the number of cases where the worst test has many", async () => {
  const { results } = await bench(problem, [solution('')], { for: '10s' });
  const rungs = results[0].ladder.map(({ sizes }) => sizes);
  expect(rungs.length).toBeGreaterThan(1);
  expect(rungs).toEqual(results[0].ladder.map(({ size }) => ({ T: size, N: 2, 'sum(N)': 2 * size })));
});
