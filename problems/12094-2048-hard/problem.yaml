maxn: 1
id: "12094"
name: 2048 (Hard)
aliases: [2048-hard]
limits: { time: 1s, memory: 512MB }
input:
  - line: [N: 1..20]
  - grid: { name: board, rows: N, columns: N, each: [0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024] }
reference: reference.ts
brute: brute.ts
tests:
  - { group: samples, files: samples/*.in }
  - { group: one-cell, generator: needsAMerge, with: { N: 1 }, count: 2 }
  - { group: one-tile, generator: needsAMerge, with: { N: 2 }, count: 1 }
  - { group: two-by-two, generator: missesTheFarWall, with: { N: 2 }, count: 1 }
  - { group: stuck, generator: needsAMove, with: { N: 3 }, count: 1 }
  # These three groups have one test for each board in found-boards.ts.
  - { group: pruning, generator: prunesUnsoundly, count: 5 }
  - { group: merges, generator: mergesWrongly, count: 10 }
  - { group: move-orders, generator: missesAnOrder, count: 23 }
  - { group: overflow, generator: overflows, with: { N: 8 }, count: 1 }
  - { group: long-lines, generator: mishandlesLongLines, with: { N: 7..11 }, count: 4 }
  - { group: one-axis, generator: alwaysTurns, with: { N: 11 }, count: 2 }
  - { group: long-slides, generator: slidesTooLittle, with: { N: 7..19 }, count: 4 }
  - { group: max-random, generator: random, with: { N: 20 }, count: 1 }
  - { group: max-equal, generator: overflows, with: { N: 20 }, count: 1 }
  - { group: max-rising, generator: rising, with: { N: 20 }, count: 1 }
  - { group: max-sparse, generator: slidesTooLittle, with: { N: 20 }, count: 2 }
  - { group: max-no-pruning, generator: reliesOnTheBound, with: { N: 20 }, count: 1 }
