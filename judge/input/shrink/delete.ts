// Candidates with fewer cases, records, rows, characters, vertices or edges.
import { bindBlock, rebuildBlock } from '../block.ts';
import { type Bound, namesIn, type Scope } from '../bound.ts';
import { boundsOf, type Declaration, type Field, type Input, type Item, itemsOf, variablesOf } from '../declaration.ts';
import { contentFields, fieldsOf, governingNames } from '../fields.ts';
import { type Editor, kindOf } from '../kinds/kind.ts';
import { cellCount, sizesOf } from '../sizes.ts';
import { scaleOf } from '../values/values.ts';
import { chunkStarts, smallerDistances, triesFor } from './steps.ts';

/** One block of an input: the whole of it, or a round of a repeat. */
interface Place {
  block: Declaration;
  input: Input;
  scope: Scope;
  /** The whole input, with these values for the block. */
  put(values: Input): Input;
}

function* placesIn(
  block: Declaration,
  input: Input,
  outer: Scope,
  tries: number,
  put = (values: Input) => values,
): Generator<Place> {
  const scope = bindBlock(block, input, { ...outer });
  yield { block, input, scope, put };
  for (const item of block) {
    if (item.kind !== 'repeat') continue;
    const rounds = input[item.name] as Input[];
    for (const [at, round] of rounds.slice(0, tries).entries())
      yield* placesIn(item.block, round, scope, tries, (values) =>
        put({ ...input, [item.name]: rounds.with(at, values) }),
      );
  }
}

const uses = (bounds: Bound[], size: string): boolean => bounds.flatMap(namesIn).includes(size);

/** Values that `size` bounds are often places in what it governs, and then have to follow what they point at. */
function renumbering(size: string, start: number, count: number): Editor {
  return {
    values({ domain }) {
      if (!('min' in domain) || domain.places || domain.wide || !uses([domain.max], size)) return undefined;
      const from = start + (domain.max === size ? 1 : 0);
      return (value) => ((value as number) < from ? value : Math.max(from - 1, (value as number) - count));
    },
  };
}

function* cutsOf(place: Place, size: string, lower: number, tries: number): Generator<Input> {
  const { block, input, scope: before } = place;
  const [length, after] = [before[size] as number, { ...before, [size]: lower }];
  const axes = (item: Item): boolean[] =>
    kindOf(item)
      .dimensions(item)
      .map((bound) => uses([bound], size));
  const isSquare = (item: Item): boolean =>
    item.kind === 'repeat'
      ? axes(item)[0]! && item.block.flatMap(axes).includes(true)
      : item.kind !== 'graph' && item.kind !== 'line' && axes(item).filter(Boolean).length > 1;
  const both = block.some(isSquare);
  const starts = chunkStarts(length, length - lower, both ? Math.ceil(Math.sqrt(tries)) : tries);
  const hasPointers = fieldsOf(block).some(
    (field) => !governingNames(block).includes(field.name) && uses(boundsOf(field.domain), size),
  );
  const hasGraph = itemsOf(block).some((item) => item.kind === 'graph' && !item.connected);
  for (const start of starts) {
    for (const columnStart of both ? starts : [start]) {
      for (const merging of hasGraph ? [false, true] : [false]) {
        const smaller = size in input ? { ...input, [size]: lower } : { ...input };
        for (const item of block) kindOf(item).cut(item, smaller, { before, after, start, columnStart, merging });
        if (hasPointers) yield withoutSizes(block, smaller, after, renumbering(size, start, length - lower));
        yield smaller;
      }
    }
  }
}

/** Edits every field of a block but its sizes. */
function withoutSizes(block: Declaration, input: Input, scope: Scope, { values }: Editor): Input {
  return rebuildBlock(
    block,
    input,
    { ...scope },
    {
      values: (field, ...rest) => (governingNames(block).includes(field.name) ? undefined : values!(field, ...rest)),
    },
  );
}

/** Lowers each variable, by large steps first. One that is a size takes what it governs with it. */
function* deletionsAt(declaration: Declaration, place: Place, tries: number): Generator<Input> {
  const isLowered = (field: Field): boolean => !contentFields(declaration).includes(field);
  const steps = variablesOf(place.block)
    .filter(isLowered)
    .flatMap(({ name, domain }) => {
      const scale = scaleOf(domain, place.scope);
      const distances = smallerDistances(scale.distanceOf(place.scope[name]!));
      return distances.map((distance, rank) => ({ name, lower: scale.atDistance(distance), rank }));
    });
  for (const { name, lower } of steps.sort((a, b) => a.rank - b.rank)) {
    const isCut = governingNames(declaration).includes(name) && typeof lower === 'number' && lower < place.scope[name]!;
    if (isCut) yield* cutsOf(place, name, lower, tries);
    else yield { ...place.input, [name]: lower };
  }
}

function* candidates(
  declaration: Declaration,
  input: Input,
  propose: (place: Place, tries: number) => Iterable<Input>,
): Generator<Input> {
  const tries = triesFor(cellCount(declaration, sizesOf(declaration, input)));
  for (const place of placesIn(declaration, input, {}, tries))
    for (const values of propose(place, tries)) yield rebuildBlock(declaration, place.put(values));
}

export function deletions(declaration: Declaration, input: Input): Generator<Input> {
  return candidates(declaration, input, (place, tries) => deletionsAt(declaration, place, tries));
}

/** What each kind of item knows to be simpler. */
export function rearrangements(declaration: Declaration, input: Input): Generator<Input> {
  return candidates(declaration, input, function* ({ block, input: values }) {
    for (const item of block) {
      if (item.kind === 'line') continue;
      for (const simpler of kindOf(item).simpler?.(item, values) ?? []) yield { ...values, [item.name]: simpler };
    }
  });
}
