# yaml-language-server: $schema=.maxn/problem.schema.json
maxn: 2
id: plain
name: Best stretch
limits: { time: 1s, memory: 256MB }

# The validator, the "random" generator, max-N and the shrinker all come from this.
input:
  - line: [N: 1..200000]
  - array: { name: a, length: N, each: -1000000000..1000000000 }

reference: reference.ts # gives the answers
brute: brute.ts # slow and plain; "maxn verify" compares the two

# Groups run in order, so small ones come first.
tests:
  - { group: samples, files: samples/*.in }
  - { group: single, generator: random, with: { N: 1 }, count: 2 }
  - { group: small, generator: random, with: { N: 2..8, a: -9..9 }, count: 8 }
  - { group: negative, generator: allNegative, with: { N: 5 }, count: 2 }
  - { group: max-random, generator: random, with: { N: 200000 } }
  - { group: max-largest, generator: random, with: { N: 200000, a: 1000000000 } }
  - { group: max-smallest, generator: random, with: { N: 200000, a: -1000000000 } }
