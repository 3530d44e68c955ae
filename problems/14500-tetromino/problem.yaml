maxn: 1
id: "14500"
name: Tetromino
aliases: [tetromino, 테트로미노]
limits: { time: 2s, memory: 512MB }
input:
  - line: [N: 4..500, M: 4..500]
  - grid: { name: board, rows: N, columns: M, each: 1..1000 }
reference: reference.ts
brute: brute.ts
tests:
  - { group: samples, files: samples/*.in }
  - { group: all-ones, generator: allOnes, with: { N: 4, M: 4 }, count: 1 }
  # Each of the 19 shapes is the only best one in each corner. The wide and the tall boards
  # put it where a loop that mixes up N and M never looks.
  - { group: top-left, generator: missesTopLeft, with: { N: 4, M: 4 }, count: 19 }
  - { group: top-right, generator: missesTopRight, with: { N: 4..5, M: 7..9 }, count: 19 }
  - { group: bottom-left, generator: missesBottomLeft, with: { N: 7..9, M: 4..5 }, count: 19 }
  - { group: bottom-right, generator: missesBottomRight, with: { N: 5..8, M: 5..8 }, count: 19 }
  - { group: small-values, generator: mishandlesTies, with: { N: 4..7, M: 4..7 }, count: 2 }
  - { group: weak-cells, generator: growsGreedily, with: { N: 9..13, M: 9..13 }, count: 19 }
  - { group: close-rival, generator: prunesTooMuch, with: { N: 10..14, M: 10..14 }, count: 6 }
  - { group: rich-row, generator: overlooksARow, with: { N: 16, M: 12 }, count: 2 }
  - { group: rich-column, generator: overlooksAColumn, with: { N: 12, M: 16 }, count: 2 }
  - { group: false-shapes, generator: countsFalseShapes, with: { N: 32..40, M: 32..40 }, count: 3 }
  - { group: wrap-tall, generator: wrapsRoundEdges, with: { N: 500, M: 4..7 }, count: 3 }
  - { group: wrap-wide, generator: wrapsRoundEdges, with: { N: 12..16, M: 500 }, count: 3 }
  - { group: longest-column, generator: stopsShort, with: { N: 500, M: 4 }, count: 3 }
  - { group: longest-row, generator: stopsShort, with: { N: 4, M: 500 }, count: 3 }
  - { group: many-decoys, generator: startsFromLargest, with: { N: 70..80, M: 70..80 }, count: 1 }
  - { group: max-random, generator: random, with: { N: 500, M: 500 }, count: 1 }
  - { group: max-equal, generator: allThousands, with: { N: 500, M: 500 }, count: 1 }
  - { group: max-rising, generator: rising, with: { N: 500, M: 500 }, count: 1 }
  - { group: max-no-pruning, generator: reliesOnPruning, with: { N: 500, M: 500 }, count: 1 }
  - { group: max-long-input, generator: truncatesInput, with: { N: 500, M: 500 }, count: 1 }
