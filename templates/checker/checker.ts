/** Returns why the output is wrong, or undefined to accept it. `answer` is the reference's. */
export function check({ a }: { a: number[] }, output: string, answer: string): string | undefined {
  if (output.trim() === 'none') return answer.trim() === 'none' ? undefined : `there is a pair: ${answer}`;
  const [, first = 0, second = 0] = /^\s*(\d+)\s+(\d+)\s*$/.exec(output)?.map(Number) ?? [];
  if (first === second || [first, second].some((position) => position < 1 || position > a.length)) {
    return `expected two different positions in 1..${a.length}, or none`;
  }
  return a[first - 1] === a[second - 1] ? undefined : `they hold ${a[first - 1]} and ${a[second - 1]}`;
}
