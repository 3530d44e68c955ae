import type { Read } from '../trace.ts';

/** What takes the place of a value: another text, or an empty list to delete it. Undefined leaves it as it is. */
export type Edit = (read: Read) => string | [] | undefined;
