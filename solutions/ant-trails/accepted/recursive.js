// A tunnel with s chambers beyond it is on s * (n - s) trails. On a path, the search goes 200,000 calls deep.
const [n, ...numbers] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const exits = Array.from({ length: n + 1 }, () => []);
for (let at = 0; at < numbers.length; at += 3) {
  exits[numbers[at]].push([numbers[at + 1], numbers[at + 2]]);
  exits[numbers[at + 1]].push([numbers[at], numbers[at + 2]]);
}
let total = 0n;

function chambersFrom(chamber, parent) {
  let count = 1;
  for (const [target, length] of exits[chamber]) {
    if (target === parent) continue;
    const beyond = chambersFrom(target, chamber);
    total += BigInt(length * beyond * (n - beyond));
    count += beyond;
  }
  return count;
}

chambersFrom(1, 0);
console.log(String(total));
