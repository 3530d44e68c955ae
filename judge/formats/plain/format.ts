// A folder of inputs and answers, with no spec.
import { isFolderOfTests } from '../detect.ts';
import type { Format } from '../format.ts';

export const plain: Format = {
  detect: isFolderOfTests,
  read: async (place) => (await import('./read.ts')).readPlain(place),
};
