import { parseInput } from '../input/declared/parse.ts';
import { InvalidInput } from '../input/model.ts';
import type { Problem, Subtask } from '../problem/problem.ts';

function fits(text: string, { declaration }: Subtask): boolean {
  try {
    if (declaration) parseInput(declaration, text);
    return true;
  } catch (error) {
    if (error instanceof InvalidInput) return false;
    throw error;
  }
}

/** The names of the subtasks whose rules a valid input meets. Undefined if the problem has none. */
export function subtasksMetBy({ subtasks }: Problem, input: Buffer): string[] | undefined {
  if (!subtasks) return undefined;
  const text = input.toString();
  return subtasks.filter((subtask) => fits(text, subtask)).map(({ name }) => name);
}
