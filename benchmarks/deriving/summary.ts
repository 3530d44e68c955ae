import { describeReach } from '../../judge/model/basis.ts';
import type { GradeResult } from '../../judge/model/records.ts';
import { median } from '../../judge/model/statistics.ts';
import type { Row } from '../harness.ts';
import type { Measured } from './measure.ts';
import { MISTAKES } from './mistakes.ts';

const hasDerived = ({ first }: Measured): boolean => (first.basis?.derivedTests ?? 0) > 0;

/** Each size that has a bound is at it in some test, and one test has them all as large as they can be together. */
function reachesBounds({ first: { basis } }: Measured): boolean {
  return !!basis?.isStrong && Object.entries(basis.bounds).every(([name, bound]) => basis.sizes[name]! >= bound);
}

const isRejectedByDerived = ({ failure }: GradeResult): boolean => failure?.derived === true;

/** It builds, and passes the problem's own tests. */
const meetsDerived = (result: GradeResult): boolean => result.verdict === 'AC' || isRejectedByDerived(result);

function share(count: number, total: number): string {
  return `${count} of ${total} (${total > 0 ? ((100 * count) / total).toFixed(1) : '-'}%)`;
}

function causeOfMiss({ first }: Measured): string {
  const why = first.caveats?.find((caveat) => caveat.includes('could be made')) ?? first.message;
  if (why) return why.replace(/^no \S+ input could be made: /, '');
  return first.verdict === 'AC'
    ? `a size stops short of its bound (${describeReach(first.basis!)})`
    : `its reference gets ${first.verdict}`;
}

/** One line for a problem, and one for each right solution that it rejects. */
export function linesOf(measured: Measured): string[] {
  const { id, first, ratio, right, planted } = measured;
  const reach = reachesBounds(measured)
    ? `at its bounds: ${describeReach(first.basis!)}`
    : `MISS ${causeOfMiss(measured)}`;
  const caught = planted.map(
    ({ mistake, result }) => `${mistake} ${result.verdict}${isRejectedByDerived(result) ? ' (derived)' : ''}`,
  );
  const rejected = [first, ...right]
    .filter(({ verdict }) => verdict !== 'AC')
    .map((result) => {
      const { solution, verdict, failure } = result;
      return `  ${isRejectedByDerived(result) ? 'REJECTED' : 'not counted'}: ${solution} gets ${verdict}${failure ? ` on ${failure.test}` : ''}`;
    });
  return [[id, ratio && `${ratio.toFixed(1)}×`, reach, ...caught].filter(Boolean).join('; '), ...rejected];
}

export function missesByCause(all: Measured[]): string[] {
  const causes = all
    .filter((one) => !reachesBounds(one))
    .map((one) =>
      causeOfMiss(one)
        .replace(/ \(.*|: .*/s, '')
        .replace(/(derived)?\/\S+/g, '…'),
    );
  const counted = [...new Set(causes)].map(
    (cause) => [causes.filter((other) => other === cause).length, cause] as const,
  );
  return counted.sort(([a], [b]) => b - a).map(([count, cause]) => `${String(count).padStart(6)}  ${cause}`);
}

export function rowsOf(all: Measured[]): Row[] {
  const atLeast = (what: string, count: number, least: number): Row => ({
    what,
    measured: share(count, all.length),
    target: `at least ${100 * least}%`,
    met: count >= least * all.length,
  });
  const tried = all.filter(({ right }) => right.some(meetsDerived));
  const rejecting = tried.filter(({ right }) => right.some(isRejectedByDerived));
  const solutions = all.flatMap(({ right }) => right.filter(meetsDerived));
  const ratios = all.flatMap(({ ratio }) => ratio ?? []);
  const ofMistake = (name: string): Row => {
    const results = all.flatMap(({ planted }) =>
      planted.flatMap(({ mistake, result }) =>
        mistake === name && !['CE', 'JE'].includes(result.verdict) ? result : [],
      ),
    );
    const caught = results.filter(({ verdict }) => verdict !== 'AC');
    const byOwn = caught.filter((result) => !isRejectedByDerived(result));
    const measured = `${share(byOwn.length, results.length)}, then ${share(caught.length, results.length)}`;
    return {
      what: `${name} references caught, without and with derived tests`,
      measured,
      target: 'more',
      met: caught.length > byOwn.length,
    };
  };
  return [
    atLeast('problems with a valid derived input', all.filter(hasDerived).length, 0.9),
    atLeast('problems with every size at its bound', all.filter(reachesBounds).length, 0.75),
    {
      what: 'problems whose derived tests reject a right solution',
      measured: `${share(rejecting.length, tried.length)}, with ${solutions.length} solutions`,
      target: 'at most 1%',
      met: rejecting.length <= tried.length / 100,
    },
    ...Object.keys(MISTAKES).map(ofMistake),
    {
      what: 'first grading over a plain g++ -O2 of the reference',
      measured: ratios.length > 0 ? `median ${median(ratios).toFixed(2)}×, of ${ratios.length} problems` : 'not timed',
      target: 'at most 4×',
      met: ratios.length === 0 || median(ratios) <= 4,
    },
  ];
}
