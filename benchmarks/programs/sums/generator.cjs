let state = Number(process.argv[2] ?? 1);
/** @type {(most: number) => number} */
function draw(most) {
  state = (state * 48271 + 11) % 2147483647;
  return 1 + (state % most);
}
const values = Array.from({ length: draw(10) }, () => draw(100));
console.log(`${values.length}\n${values.join(' ')}`);
