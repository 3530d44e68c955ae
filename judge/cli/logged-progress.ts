import type { Emit } from '../model/events.ts';
import { isFancy, type Terminal } from './terminal.ts';

const EVERY_MS = 5000;

/** A folder may take an hour, so where progress can't be redrawn, as in a CI log, it gets a line now and then. */
export function withLoggedProgress(terminal: Terminal): Emit {
  let loggedAt = performance.now();
  return (event) => {
    terminal.onEvent(event);
    if (event.type !== 'progress' || isFancy(process.stderr) || performance.now() - loggedAt < EVERY_MS) return;
    loggedAt = performance.now();
    terminal.complain(`${event.activity} ${event.done}/${event.total}`);
  };
}
