import { expect, test } from 'vitest';
import { Random } from '../../generators/index.ts';
import { generate } from '../../judge/index.ts';
import { planGroup } from '../../judge/prepare/plan.ts';
import { RANDOM } from '../../judge/problem/recipe.ts';
import { DrawPlan } from '../../judge/search/draw-plan.ts';
import { folderWith } from '../support/files.ts';

/** How many of the steps from one draw to the next are the step before, on a circle of 1,000. By chance, 1 in 300. */
function repeatedSteps(draws) {
  const steps = draws.slice(1).map((draw, at) => (draw - draws[at] + 1000) % 1000);
  return steps.filter((step, at) => Math.abs(step - steps[at - 1]) <= 1).length;
}

const firstDraws = (seeds) => seeds.map((seed) => new Random(seed).int(0, 999));
const upTo = (count) => Array.from({ length: count }, (_, at) => at);

test('neighbouring seeds of gen are unrelated in format 2, and stay as they were in format 1', async () => {
  const stepsIn = async (format) => {
    const spec = `maxn: ${format}\ninput:\n  - line: [N: 0..999]\ntests: [{ group: all, files: "*.in" }]\n`;
    const problem = folderWith({ 'problem.yaml': spec, '1.in': '1\n', '1.out': '1\n' });
    const inputs = await Promise.all(upTo(6).map((at) => generate(problem, { seed: `${at + 1}` })));
    return repeatedSteps(inputs.map(({ input }) => Number(input)));
  };
  expect([await stepsIn(1), await stepsIn(2)]).toEqual([4, 0]);
});

test('so are the tests of a group, and the inputs of stress', () => {
  const group = { name: 'small', recipe: RANDOM, count: 200 };
  const seedsOf = (mixesSeeds) => planGroup({ ...group, mixesSeeds }).map(({ seed }) => seed);
  const plan = new DrawPlan('1', undefined, [{ recipe: RANDOM, count: 1, ownCells: 1 }]);
  expect(repeatedSteps(firstDraws(seedsOf(false)))).toBeGreaterThan(20);
  expect(repeatedSteps(firstDraws(seedsOf(true)))).toBeLessThan(5);
  expect(repeatedSteps(firstDraws(upTo(200).map((at) => plan.drawAt(at).seed)))).toBeLessThan(5);
});
