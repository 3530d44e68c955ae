// The interactor of host.c, as a function.
import { setTimeout } from 'node:timers/promises';

export async function interact(input, solution) {
  const [mode, secret] = input.trim().split(' ');
  if (mode === 'slow-host') await setTimeout(1500);
  if (mode === 'hung-host') await setTimeout(1e6);
  solution.say(mode);
  for (let line = 0; mode === 'deaf' && line < 30_000; line++) solution.say(String(line).padStart(99));
  for (;;) {
    const guess = await solution.integer(-9, 1e6);
    if (mode === 'broken-host') throw new Error('broken');
    if (mode === 'wrong-crash') await setTimeout(50);
    if (guess < 1) return `${guess} is too low`;
    solution.say(guess === Number(secret) ? 'yes' : 'no');
    if (guess === Number(secret)) return;
  }
}
