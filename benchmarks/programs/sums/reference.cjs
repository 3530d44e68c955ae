const words = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/);
let total = 0;
for (const word of words.slice(1)) total += Number(word);
console.log(total);
