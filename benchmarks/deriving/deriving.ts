// How well tests are derived for problems of the testcase.ac archive that are drawn at random.
import { parseArgs } from 'node:util';
import type { Row } from '../harness.ts';
import { acceptedSolutionsIn } from './accepted.ts';
import { type Measured, measure } from './measure.ts';
import { makeArchiveCopy, shuffledIds, subjectFor } from './sample.ts';
import { linesOf, missesByCause, rowsOf } from './summary.ts';

const USAGE =
  'deriving ARCHIVE [--accepted REPOSITORY]... [--seed TEXT] [--count N] [--timed N] [--except ID,...] [--only ID,...]';

/** The first gradings precompile what all problems share, and are not timed. */
const WARM_UP = 4;
const MOST_ACCEPTED = 2;
const SIDE_BY_SIDE = 2;

export async function deriving(args: string[]): Promise<Row[]> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      accepted: { type: 'string', multiple: true, default: [] },
      seed: { type: 'string', default: 'report' },
      count: { type: 'string', default: '200' },
      timed: { type: 'string', default: '40' },
      except: { type: 'string', default: '' },
      only: { type: 'string' },
    },
  });
  const [archive] = positionals;
  if (!archive || positionals.length > 1) throw new Error(`expected ${USAGE}`);
  const excepted = values.except.split(',');
  const ids = values.only?.split(',') ?? shuffledIds(archive, values.seed).filter((id) => !excepted.includes(id));
  const accepted = acceptedSolutionsIn(values.accepted);
  makeArchiveCopy(archive);

  const all: Measured[] = [];
  const run = async (waiting: Iterable<string>, isTimed: boolean): Promise<void> => {
    for (const id of waiting) {
      const subject = await subjectFor(archive, id);
      const measured = subject && (await measure(subject, (accepted.get(id) ?? []).slice(0, MOST_ACCEPTED), isTimed));
      console.log(
        measured ? linesOf(measured).join('\n') : `${id}; not counted: maxn lacks the language of its reference`,
      );
      if (measured) all.push(measured);
    }
  };
  const drawn = ids.slice(0, Number(values.count));
  await run(drawn.splice(0, WARM_UP), false);
  await run(drawn.splice(0, Number(values.timed)), true);
  const rest = drawn.values();
  await Promise.all(Array.from({ length: SIDE_BY_SIDE }, () => run(rest, false)));
  console.log(['', 'Misses by cause:', ...missesByCause(all), ''].join('\n'));
  return rowsOf(all);
}
