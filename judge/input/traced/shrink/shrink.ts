// Shrinks an input as the values that its validator reads. Each candidate is replayed through the validator, which
// keeps every value within its bounds and every list as long as its count says.
import { type Oracle, type Shape, Shrinking, Tally } from '../../shrinking.ts';
import type { Grammar } from '../grammar.ts';
import { LoggedInput } from '../logged-input.ts';
import { tapeCommands } from '../script.ts';
import { cellsIn, type Tracer } from '../trace.ts';
import { deletions } from './delete.ts';
import type { Edit } from './edit.ts';
import { lowerLetters, lowerNumbers, renumberLabels } from './lower.ts';

const SHAPE: Shape<LoggedInput> = {
  weigh({ trace }) {
    const [numbers, letters] = [new Tally(), new Tally()];
    for (const { site, value, text } of trace.reads) {
      if (trace.sites[site]!.kind === 'string') for (const letter of Buffer.from(text)) letters.add(letter);
      else numbers.add(Number.isSafeInteger(value) ? Math.abs(value) : BigInt(text.replace(/\D/g, '')));
    }
    return [BigInt(cellsIn(trace)), numbers.total, letters.total];
  },
  print: ({ trace }) => trace.text,
};

export async function shrinkTraced(
  tracer: Tracer,
  grammar: Grammar,
  start: LoggedInput,
  stillFails: Oracle,
): Promise<string> {
  const shrinking = new Shrinking(SHAPE, start, stillFails);
  const attempt = async (from: LoggedInput, edit: Edit): Promise<boolean> => {
    const tapes = from.trace.sites.map((_, site) =>
      from.readsOf(site).flatMap((read) => edit(read) ?? from.tapeTextOf(read)),
    );
    const commands = [...grammar.rules, ...tapeCommands(tapes.slice(0, grammar.sites.length))];
    const trace = await tracer.run({ commands, logs: true, prints: true, mostReads: from.trace.reads.length });
    return trace.status === 'valid' && shrinking.attempt(new LoggedInput(trace));
  };
  const deleteParts = async (): Promise<void> => {
    for (let from: LoggedInput | undefined; from !== shrinking.best; ) {
      from = shrinking.best;
      for (const edit of deletions(grammar, from)) if (await attempt(from, edit)) break;
    }
  };
  const lowering = { grammar, attempt, best: () => shrinking.best };
  const passes = [renumberLabels, lowerNumbers, lowerLetters].map((pass) => () => pass(lowering));
  return (await shrinking.run([deleteParts, ...passes])).trace.text;
}
