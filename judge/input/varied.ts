// Inputs for stress testing. Evenly drawn values seldom tie, repeat or reach their bounds, and bugs live there.
import type { Random } from '../../generators/index.ts';
import { type Declaration, type Input, InvalidInput, type Sizes, scalarsOf } from './declaration.ts';
import { checkCellCount, fillCollection } from './sample.ts';
import { Scale } from './scale.ts';

/** Makes the function that draws the steps of one array or grid. */
type Texture = (random: Random, scale: Scale) => () => number;

/** From 0 to `most`, with each number of binary digits as likely as any other. */
export function anyMagnitude(random: Random, most: number): number {
  const digits = random.int(0, Math.min(most, Number.MAX_SAFE_INTEGER).toString(2).length);
  return random.int(0, Math.min(most, 2 ** Math.min(digits, 53) - 1));
}

/** A few neighbouring steps: at either end, around the simplest, or anywhere. */
function window(random: Random, scale: Scale, width: number): [number, number] {
  const { first, last, simplest } = scale;
  const start = random.pick([first, simplest - random.int(0, width), last - width, random.int(first, last)]);
  const low = Math.max(first, Math.min(start, last - width));
  return [low, scale.clamp(low + width)];
}

function within(random: Random, [low, high]: [number, number]): () => number {
  return () => random.int(low, high);
}

const even: Texture = (random, { first, last }) => within(random, [first, last]);

const fewValues: Texture = (random, scale) => within(random, window(random, scale, random.int(1, 3)));

const someValues: Texture = (random, scale) =>
  within(random, window(random, scale, anyMagnitude(random, scale.last - scale.first)));

const extremes: Texture = (random, { first, last }) => {
  const share = random.float();
  return () => (random.chance(share) ? last : first);
};

const sparse: Texture = (random, scale) => {
  const density = random.pick([0.05, 0.15, 0.3, 0.5, 0.8]);
  const draw = random.pick([even, fewValues, fewValues])(random, scale);
  return () => (random.chance(density) ? draw() : scale.simplest);
};

const sloping: Texture = (random, scale) => {
  const [direction, stride] = [
    random.pick([1, -1]),
    1 + anyMagnitude(random, Math.floor((scale.last - scale.first) / 16)),
  ];
  let step = direction > 0 ? scale.first : scale.last;
  return () => {
    step = scale.clamp(step + direction * random.int(0, stride));
    return step;
  };
};

const TEXTURES = [
  even,
  even,
  even,
  fewValues,
  fewValues,
  fewValues,
  someValues,
  sparse,
  sparse,
  sparse,
  extremes,
  sloping,
];

function scaleOf(name: string, ...[domain, input]: ConstructorParameters<typeof Scale>): Scale {
  const scale = new Scale(domain, input);
  if (scale.first > scale.last) throw new InvalidInput(`${name} has no value in ${scale.first}..${scale.last}`);
  return scale;
}

/** An input as near to the wished sizes as the declaration allows. It has yet to be validated. */
export function variedInput(declaration: Declaration, random: Random, wishes: Sizes): Input {
  const input: Input = {};
  for (const { name, domain } of scalarsOf(declaration)) {
    const scale = scaleOf(name, domain, input);
    const wish = wishes[name];
    input[name] = wish === undefined ? scale.valueAt(random.pick(TEXTURES)(random, scale)()) : scale.nearest(wish);
  }
  checkCellCount(declaration, input);
  for (const item of declaration) {
    if (item.kind === 'line') continue;
    let draw: (() => number) | undefined;
    let scale: Scale | undefined;
    // Set up at the first cell, since an empty array may have an empty range too.
    input[item.name] = fillCollection(item, input, () => {
      scale ??= scaleOf(item.name, item.each, input);
      draw ??= random.pick(TEXTURES)(random, scale);
      return scale.valueAt(draw());
    });
  }
  return input;
}
