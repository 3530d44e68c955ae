// Finds the bounds that a validator's author made up, where comments mark them.

/** The bounds that a validator has only because the statement gives none. */
export interface Guesses {
  /** Those of the values with these names. */
  names: string[];
  /** It marks some bound, which may be that on the rounds of a loop. */
  hasAny?: boolean;
  /** This bound on the number of cases. */
  caseCount?: number;
}

const SAYS_GUESSED = /\b(caps?|capped|practical|default|no\b[^.;]*\b(bounds?|limits?)|not (bound|limit|state))\b/i;
const CODE_LINES = 2;
const NAMED_READ = /\bread\w+\(.*"([^"]+)"\s*\)/;

/** A marked value is read just after the comment, or with a constant that is defined there. */
export function guessesIn(source: string, { mark, caseCount }: { mark: string; caseCount: number }): Guesses {
  const lines = source.split('\n');
  const codeOf = (line: string): string => line.replace(/\/\/.*/, '').trim();
  const guessed = lines.flatMap((line, at) => {
    if (!line.includes(mark)) return [];
    const end = codeOf(line) ? at : lines.findIndex((next, place) => place > at && codeOf(next));
    const following = lines.slice(end, end + (end === at ? 1 : CODE_LINES));
    return SAYS_GUESSED.test(lines.slice(at, Math.max(end, at + 1)).join(' ')) ? following.map(codeOf) : [];
  });
  const constants = guessed.flatMap((line) => /\bconst\w* .*?(\w+) *=/.exec(line)?.[1] ?? []);
  const uses = lines.filter((line) => line.split(/\W+/).some((word) => constants.includes(word)));
  const names = [...guessed, ...uses].flatMap((line) => NAMED_READ.exec(line)?.[1] ?? []);
  return { names, hasAny: guessed.length > 0, caseCount };
}
