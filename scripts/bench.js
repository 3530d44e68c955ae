// Node 20 can't run TypeScript, so the benchmarks are bundled first.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const entry = new URL('../benchmarks/main.ts', import.meta.url);
const bundle = new URL('../node_modules/.cache/maxn/benchmarks.mjs', import.meta.url);
await build({
  entryPoints: [fileURLToPath(entry)],
  outfile: fileURLToPath(bundle),
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
await import(bundle.href);
