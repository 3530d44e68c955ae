export function solve(input: string): string {
  const [, ...values] = input.trim().split(/\s+/);
  const positions = new Map<string, number>();
  for (const [at, value] of values.entries()) {
    if (positions.has(value)) return `${positions.get(value)} ${at + 1}`;
    positions.set(value, at + 1);
  }
  return 'none';
}
