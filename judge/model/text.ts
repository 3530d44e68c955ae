import leven from 'leven';

/** The candidate that `word` is most likely a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(word.length / 2)) + 1;
  for (const candidate of candidates) {
    const distance = leven(word.toLowerCase().slice(0, 100), candidate.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** The end of a sentence about an unknown word: the nearest valid one, or else some of them. */
export function suggest(word: string, candidates: readonly string[]): string {
  const near = nearest(word, candidates);
  if (near !== undefined) return `did you mean "${near}"?`;
  if (candidates.length === 0) return 'there are none';
  return `expected one of ${candidates.slice(0, 16).join(', ')}${candidates.length > 16 ? ', …' : ''}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** A command line that a POSIX shell reads back as exactly these words. */
export function shellCommand(words: readonly string[]): string {
  const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
  return words.map((word) => (/^[\p{L}\p{N}_+./:@,-]+$/u.test(word) ? word : quote(word))).join(' ');
}

/** Orders `2` before `10`, the same in every locale. */
export function sortNaturally(names: readonly string[]): string[] {
  const keyed = names.map((name) => `${name.replace(/\d+/g, (digits) => digits.padStart(20, '0'))}\0${name}`);
  return keyed.sort().map((key) => key.slice(key.indexOf('\0') + 1));
}
