# yaml-language-server: $schema=.maxn/problem.schema.json
maxn: 2
id: interactive
name: Higher or lower
limits: { time: 1s, memory: 256MB }

# The interactor gets this, and tells the solution what it may know.
input:
  - line: [N: 1..1000000, secret: 1..N]

interactor: interactor.ts

# Groups run in order, so small ones come first.
tests:
  - { group: samples, files: samples/*.in }
  - { group: single, generator: random, with: { N: 1 } }
  - { group: small, generator: random, with: { N: 3..50 }, count: 4 }
  - { group: max-last, generator: random, with: { N: 1000000, secret: N } }
  - { group: max-random, generator: random, with: { N: 1000000 }, count: 3 }
