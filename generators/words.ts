import { array } from './grids.ts';
import type { Random } from './random.ts';

/** A string of `length` characters, each picked from `letters`. */
export function word(random: Random, length: number, letters = 'abcdefghijklmnopqrstuvwxyz'): string {
  const choices = [...letters];
  return array(length, () => random.pick(choices)).join('');
}
