maxn: 1
id: "12100"
name: 2048 (Easy)
aliases: ["2048", 2048-easy]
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
  - { group: two-by-two, generator: missesTheFarWall, with: { N: 2 }, count: 2 }
  - { group: three-by-three, generator: missesTheFarWall, with: { N: 3 }, count: 1 }
  - { group: stuck, generator: needsAMove, with: { N: 3 }, count: 1 }
  # These four groups have one test for each board in found-boards.ts.
  - { group: merges, generator: mergesWrongly, count: 26 }
  - { group: revisits, generator: remembersBoards, count: 5 }
  - { group: pruning, generator: stopsEarly, count: 11 }
  - { group: move-orders, generator: missesAnOrder, count: 30 }
  - { group: long-slides, generator: slidesTooLittle, with: { N: 7..19 }, count: 4 }
  - { group: long-lines, generator: mishandlesLongLines, with: { N: 7..19 }, count: 8 }
  - { group: max-random, generator: random, with: { N: 20 }, count: 1 }
  - { group: max-equal, generator: overflows, with: { N: 20 }, count: 1 }
  - { group: max-rising, generator: rising, with: { N: 20 }, count: 1 }
  - { group: max-no-pruning, generator: reliesOnPruning, with: { N: 20 }, count: 1 }
  - { group: max-long-slides, generator: slidesTooLittle, with: { N: 20 }, count: 1 }
  - { group: max-long-lines, generator: mishandlesLongestLines, with: { N: 20 }, count: 3 }
