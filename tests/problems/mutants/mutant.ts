export type Board = number[][];
export type Mutant = { name: string; solve: (board: Board) => number };

type Test = { input: string; answer: string };

export function boardOf(input: string): Board {
  const [, ...lines] = input.trim().split('\n');
  return lines.map((line) => line.split(' ').map(Number));
}

/** The names of the solvers that get every test right. */
export function survivors(mutants: Mutant[], tests: Test[]): string[] {
  const cases = tests.map(({ input, answer }) => ({ board: boardOf(input), answer: Number(answer) }));
  const passesAll = ({ solve }: Mutant): boolean => {
    const failed = cases.findIndex(({ board, answer }) => solve(board) !== answer);
    // Neighbouring mutants tend to fall to the same test, so it goes first from now on.
    if (failed > 0) cases.unshift(...cases.splice(failed, 1));
    return failed === -1;
  };
  return mutants.filter(passesAll).map(({ name }) => name);
}
