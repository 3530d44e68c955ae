import { MaxnError } from '../../model/errors.ts';
import { has } from '../detect.ts';
import type { Format } from '../format.ts';

export const native: Format = {
  detect: (folder) => has(folder, 'problem.yaml'),
  namesOf: async (folder, cache) => (await import('./read.ts')).readNames(folder, cache),
  async read({ folder, zip }, languageIds, cache) {
    if (!zip) return (await import('./read.ts')).readNative(folder, languageIds, cache);
    throw new MaxnError(`${zip} holds a maxn problem, whose code runs outside the sandbox; unpack it if you trust it`);
  },
};
