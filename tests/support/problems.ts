import { fileWith, folderWith } from './files.ts';

export const SUM_SPEC = `maxn: 1
id: sums
limits: { time: 1s, memory: 256MB }
input:
  - line: [N: 1..50]
  - array: { name: a, length: N, each: 1..100 }
reference: reference.ts
tests:
  - { group: small, generator: random, with: { N: 1..5 }, count: 6 }
  - { group: large, generator: random, with: { N: 40 }, count: 2 }
  - { group: max, generator: random, with: { N: 50 }, count: 2 }
`;

export const SUM_REFERENCE = `export function solve(input: string): number {
  return input.trim().split(/\\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
}
`;

/** A native problem, to add up N numbers, with any of its files replaced. */
export function arrayProblem(files = {}) {
  return folderWith({ 'problem.yaml': SUM_SPEC, 'reference.ts': SUM_REFERENCE, ...files });
}

/** A solution to that problem in C. `twist` runs before the sum is printed, and sees `n`, `a` and `sum`. */
export function arraySolution(twist = '') {
  return fileWith(
    'sum.c',
    `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static void spend(long ms) { while (clock() < ms * (CLOCKS_PER_SEC / 1000)) continue; }
int main(void) {
  int n, a[50];
  long sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]), sum += a[i];
  ${twist}
  printf("%ld\\n", sum);
}
`,
  );
}
