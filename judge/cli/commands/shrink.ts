import type { ShrinkOptions } from '../../jobs/stress/pursuit.ts';
import { shrink } from '../../jobs/stress/stress.ts';
import type { Invocation } from '../invocation.ts';
import { conclude } from './stress.ts';

export default async function (invocation: Invocation<ShrinkOptions>): Promise<number> {
  const [problem = '', solution = '', input = ''] = invocation.words;
  return conclude(invocation, await shrink(problem, solution, input, invocation.options));
}
