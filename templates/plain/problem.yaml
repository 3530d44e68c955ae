# yaml-language-server: $schema=.maxn/problem.schema.json
maxn: 2
id: plain
name: Best stretch
limits: { time: 1s, memory: 256MB }

# The tests, the validator, max-N and the shrinker all come from this. Those in samples/ run first.
input:
  - line: [N: 1..200000]
  - array: { name: a, length: N, each: -1000000000..1000000000 }

reference: reference.ts # gives the answers
brute: brute.ts # slow and plain; "maxn verify" compares the two

# To choose the tests yourself, list them. Groups run in order.
# tests:
#   - { group: samples, files: samples/*.in }
#   - { group: small, generator: random, with: { N: 1..8, a: -9..9 }, count: 8 }
#   - { group: max, generator: random, with: { N: 200000 } }
