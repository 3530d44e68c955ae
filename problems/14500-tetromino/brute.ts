/** Knows no shapes: grows every connected group of four cells, one neighbour at a time. */
export function solve(input: string): number {
  const [rows = 0, columns = 0, ...values] = input.trim().split(/\s+/).map(Number);

  function neighbours(cell: number): number[] {
    const found: number[] = [];
    if (cell >= columns) found.push(cell - columns);
    if (cell < (rows - 1) * columns) found.push(cell + columns);
    if (cell % columns > 0) found.push(cell - 1);
    if (cell % columns < columns - 1) found.push(cell + 1);
    return found;
  }

  function grow(group: number[], sum: number): number {
    if (group.length === 4) return sum;
    let best = 0;
    for (const member of group) {
      for (const next of neighbours(member)) {
        // A group is grown only from its earliest cell.
        if (next > group[0]! && !group.includes(next)) {
          best = Math.max(best, grow([...group, next], sum + values[next]!));
        }
      }
    }
    return best;
  }

  return values.reduce((best, value, cell) => Math.max(best, grow([cell], value)), 0);
}
