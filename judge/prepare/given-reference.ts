import { resolve } from 'node:path';
import { checkedSize } from '../files/read.ts';
import { withRegressions } from '../formats/regressions.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import type { Problem } from '../problem/problem.ts';

/** The problem with the user's reference in place of any that it has. Throws MaxnError if that can't be read. */
export function withReference(problem: Problem, path: string): Problem {
  checkedSize('the reference', path, LARGEST_BYTES.executable);
  const { lacksReference: lack, caveats, secrets, references } = problem;
  const given: Problem = {
    ...problem,
    references: [resolve(path)],
    lacksReference: undefined,
    whyNoReference: undefined,
    secrets: [...secrets, ...references],
    caveats: [...caveats.filter((caveat) => caveat !== lack?.caveat), `new answers are those of ${path}`],
  };
  if (!lack) return given;
  const { groups, unsupported } = lack;
  return unsupported ? given : withRegressions({ ...given, groups, unsupported }, { isOwn: false });
}
