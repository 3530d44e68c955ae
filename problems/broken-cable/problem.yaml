maxn: 1
id: broken-cable
name: Broken Cable
aliases: [cable, 끊어진케이블]
limits: { time: 1s, memory: 256MB }
# The interactor gets this. The solution is told N, and has to find K.
input:
  - line: [N: 1..1000000000, K: 1..N]
interactor: interactor.ts
tests:
  - { group: samples, files: samples/*.in }
  - { group: small, generator: random, with: { N: 9..60 }, count: 4 }
  - { group: ends, generator: missesAnEnd, with: { N: 1000000000 }, count: 4 }
  - { group: long, generator: random, with: { N: 1000000000 }, count: 4 }
