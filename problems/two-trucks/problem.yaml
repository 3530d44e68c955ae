maxn: 1
id: two-trucks
name: Two Trucks
aliases: [trucks, 두트럭]
limits: { time: 1s, memory: 256MB }
input:
  - line: [N: 1..100000]
  - array: { name: weights, length: N, each: 1..1000000000 }
checker: checker.ts
reference: reference.ts
brute: brute.ts
tests:
  - { group: samples, files: samples/*.in }
  - { group: one-crate, generator: random, with: { N: 1, weights: [1] } }
  - { group: small, generator: random, with: { N: 3..9, weights: 1..20 }, count: 6 }
  - { group: zigzag, generator: takesTurns, with: { N: 6..40 }, count: 2 }
  - { group: heavy-end, generator: splitsByCount, with: { N: 6..40 }, count: 2 }
  - { group: max-heaviest, generator: random, with: { N: 100000, weights: [1000000000] } }
  - { group: max-random, generator: random, with: { N: 100000 } }
