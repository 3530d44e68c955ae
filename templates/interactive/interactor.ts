import type { Channel } from 'maxn/generators';

const MOST_GUESSES = 20;

/** Returns why the solution is wrong, or undefined to accept it. */
export async function interact({ N, secret }: { N: number; secret: number }, solution: Channel) {
  solution.say(N);
  for (let guesses = 0; guesses < MOST_GUESSES; guesses++) {
    const guess = await solution.integer(1, N);
    solution.say(guess === secret ? 'right' : guess < secret ? 'higher' : 'lower');
    if (guess === secret) return undefined;
  }
  return `${secret} was not found in ${MOST_GUESSES} guesses`;
}
