import { setFlagsFromString } from 'node:v8';
import { MaxnError } from '../../model/errors.ts';
import type { StressRecord } from '../../model/records.ts';
import { type StressOptions, stress } from '../../operations/stress/stress.ts';
import { stressReport } from '../../report/stress.ts';
import { exitStatusOf, type Invocation } from '../invocation.ts';

export function conclude({ options, terminal }: Invocation, record: StressRecord): number {
  terminal.print(stressReport(terminal.style, record, terminal.saved));
  if (options.json) terminal.printJson(record);
  return exitStatusOf([record]);
}

export default async function (invocation: Invocation<StressOptions>): Promise<number> {
  // The thread that draws inputs makes much short-lived garbage, and starts with too little room for it.
  setFlagsFromString('--min-semi-space-size=16');
  const { args, options } = invocation;
  const { generator, reference, validator } = options;
  const loose = generator !== undefined && reference !== undefined ? { generator, reference, validator } : undefined;
  const problem = args.length === 2 ? args[0] : loose;
  if (problem === undefined)
    throw new MaxnError('stress takes a problem and a solution, or --generator and --reference with a solution alone');
  return conclude(invocation, await stress(problem, args.at(-1)!, options));
}
