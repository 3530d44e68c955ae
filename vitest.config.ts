import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  resolve: { alias: { 'maxn/generators': fileURLToPath(new URL('generators/index.ts', import.meta.url)) } },
  test: {
    include: [mode === 'slow' ? 'tests/**/*.slow.ts' : 'tests/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    // Tests compile and run real programs. These bound a hang, and are no measure of speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // Loading the judge again for every file would cost more than most files' tests.
    isolate: false,
    unstubEnvs: true,
  },
}));
