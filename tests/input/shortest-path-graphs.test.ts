import { expect, test } from 'vitest';
import { Random } from '../../generators/index.ts';
import { inputModelOf } from '../../judge/input/open.ts';
import { read } from '../formats/support.ts';
import { arrayProblem } from '../support/problems.ts';

const FAMILIES = ['longest-path', 'stale-entries', 'narrow-grid'];

async function modelOf(rules) {
  const spec = `maxn: 2
reference: reference.ts
input:
  - line: [N: 2..4000, M: 1..8000]
  - graph: { name: e, vertices: N, edges: M, weight: 1..1000000000, ${rules} }`;
  return inputModelOf(await read(arrayProblem({ 'problem.yaml': spec })));
}

async function draw(model, pattern, sizes) {
  return (await model.validate(await model.sample(new Random(pattern), { style: 'patterned', sizes, pattern }))).value;
}

/** Searches from vertex 1 without skipping stale entries. It counts the edges that it looks at. */
function search({ N, e }, directed, isQueue) {
  const out = Array.from({ length: N + 1 }, () => []);
  for (const [from, to, weight] of e) {
    out[from].push([to, weight]);
    if (!directed) out[to].push([from, weight]);
  }
  const distance = out.map((_, vertex) => (vertex === 1 ? 0 : Number.POSITIVE_INFINITY));
  const [waiting, queued] = [[[1, 0]], new Set()];
  let looks = 0;
  while (waiting.length > 0) {
    const next = isQueue ? 0 : waiting.reduce((best, [, known], at) => (known < waiting[best][1] ? at : best), 0);
    const [[from]] = waiting.splice(next, 1);
    queued.delete(from);
    looks += out[from].length;
    for (const [to, weight] of out[from].filter(([to, weight]) => distance[from] + weight < distance[to])) {
      distance[to] = Math.min(distance[to], distance[from] + weight);
      if (!(isQueue && queued.has(to))) waiting.push([to, distance[to]]);
      queued.add(to);
    }
  }
  return { looks, last: distance[N] };
}

test.each(['connected: true', 'directed: true', 'directed: true, connected: true'])(
  'with %s, each family brings its mistake out',
  async (rules) => {
    const model = await modelOf(rules);
    const run = async (pattern, isQueue) =>
      search(await draw(model, pattern, { N: 1500, M: 3000 }), rules.includes('directed'), isQueue);
    expect((await run('longest-path', false)).last).toBeGreaterThan(1400e9);
    expect((await run('stale-entries', false)).looks).toBeGreaterThan(20 * (await run('uniform', false)).looks);
    expect((await run('narrow-grid', true)).looks).toBeGreaterThan(3 * (await run('uniform', true)).looks);
  },
);

test.each([
  'connected: true',
  'directed: true, acyclic: true',
  'simple: false, first: 0',
  'directed: true, connected: true',
])('with %s, they are valid at any sizes', async (rules) => {
  const [model, random] = [await modelOf(rules), new Random(rules)];
  for (let round = 0; round < 60; round++) {
    const N = random.int(2, 30);
    const sizes = { N, M: random.int(N - 1, (N * (N - 1)) / 2) };
    for (const pattern of FAMILIES) expect(await draw(model, pattern, sizes)).toMatchObject(sizes);
  }
});
