// Finds the bounds that a validator's author made up, where comments mark them.

const SAYS_GUESSED = /\b(caps?|capped|practical|default|no\b[^.;]*\b(bounds?|limits?)|not (bound|limit|state))\b/i;
const CODE_LINES = 2;
const NAMED_READ = /\bread\w+\(.*"([^"]+)"\s*\)/;

/** The names of the values that are read just after such a comment, or with a constant that is defined there. */
export function guessedNames(source: string, mark: string): string[] {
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
  return [...guessed, ...uses].flatMap((line) => NAMED_READ.exec(line)?.[1] ?? []);
}
