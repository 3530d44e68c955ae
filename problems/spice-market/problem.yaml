maxn: 1
id: spice-market
name: Spice Market
aliases: [향신료시장]
limits: { time: 1s, memory: 256MB }
compare: { tolerance: 1e-6 }
input:
  - cases:
      count: 1..10000
      total: { N: 100000 }
      input:
        - line: [N: 1..100000, C: 0.001..10000000.000]
        - repeat: { name: sacks, count: N, line: [weight: 0.001..100.000, price: 0.01..10000.00] }
reference: reference.ts
brute: brute.ts
tests:
  - { group: samples, files: samples/*.in }
  - { group: small, generator: random, with: { T: 1..5, N: 1..6, C: 0.001..200 }, count: 4 }
  - {
      group: crumbs,
      generator: random,
      with: { T: 20, N: 1..4, C: 0.001..0.004, weight: 0.001..0.003, price: 0.01..0.03 },
    }
  - {
      group: room-to-spare,
      generator: random,
      with: { T: 3, N: 1..5, C: 10000000, weight: 99.999..100, price: 9999.99..10000 },
    }
  - { group: close-rates, generator: roundsTheRates, with: { T: 5, N: 20 }, count: 2 }
  - { group: max-cases, generator: random, with: { T: 10000, N: 10, C: 1..600 } }
  - { group: max-sacks, generator: addsInFloats, with: { T: 1, N: 100000 } }
