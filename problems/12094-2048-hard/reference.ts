import { bestGame, MOVES } from './search.ts';

export function solve(input: string): number {
  const [size = 0, ...tiles] = input.trim().split(/\s+/).map(Number);
  return bestGame(size, tiles, MOVES).largest;
}
