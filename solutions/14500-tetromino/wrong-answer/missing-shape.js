// Its table has the S but not the S's mirror image.
const PICTURES = `
  #### #/#/#/# ##/##
  ###/.#. .#/##/.# .#./### #./##/#.
  .##/##. #./##/.#
  #./#./## ###/#.. ##/.#/.# ..#/###
  .#/.#/## #../### ##/#./#. ###/..#`;

const [n, m, ...board] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

let best = 0;
for (const picture of PICTURES.trim().split(/\s+/)) {
  const rows = picture.split('/');
  const offsets = rows.flatMap((marks, row) => [...marks].flatMap((mark, at) => (mark === '#' ? row * m + at : [])));
  for (let top = 0; top + rows.length <= n; top++) {
    for (let left = 0; left + rows[0].length <= m; left++) {
      let sum = 0;
      for (const offset of offsets) sum += board[top * m + left + offset];
      best = Math.max(best, sum);
    }
  }
}
console.log(best);
