maxn: 1
id: ant-trails
name: Ant Trails
aliases: [개미길]
limits: { time: 2s, memory: 512MB }
input:
  - line: [N: 1..200000]
  - tree: { name: tunnels, vertices: N, weight: 1..1000 }
reference: reference.ts
brute: brute.ts
tests:
  - { group: samples, files: samples/*.in }
  - { group: one-chamber, generator: random, with: { N: 1 } }
  - { group: any-order, generator: trustsTheOrder, with: { N: 3..12 }, count: 7 }
  - { group: random, generator: random, with: { N: 50..500 }, count: 3 }
  - { group: overflow, generator: overflows, with: { N: 60000 } }
  - { group: max-path, generator: recursesTooDeep, with: { N: 200000 } }
  - { group: max-star, generator: rescansNeighbours, with: { N: 200000 } }
