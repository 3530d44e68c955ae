# yaml-language-server: $schema=.maxn/problem.schema.json
maxn: 2
id: checker
name: Twins
limits: { time: 1s, memory: 256MB }

# The validator, the "random" generator, max-N and the shrinker all come from this.
input:
  - line: [N: 1..100000]
  - array: { name: a, length: N, each: 1..100000 }

checker: checker.ts # judges an output, since many are right
reference: reference.ts # gives the answers that the checker gets

# Groups run in order, so small ones come first.
tests:
  - { group: samples, files: samples/*.in }
  - { group: single, generator: random, with: { N: 1 } }
  - { group: small, generator: random, with: { N: 2..6, a: 1..9 }, count: 8 }
  - { group: max-random, generator: random, with: { N: 100000 } }
  - { group: max-different, generator: allDifferent, with: { N: 100000 } }
