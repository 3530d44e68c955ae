// `npm start`: with arguments it is the maxn command; without, it grades a few of the bundled solutions.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const bin = join(root, 'bin/maxn.cjs');

const SHOWN = {
  '12100-2048-easy': ['accepted/queue-merge.cpp', 'accepted/transpose.js', 'wrong-answer/merges-twice.cpp'],
  '14500-tetromino': [
    'accepted/bfs.cpp',
    'accepted/shape-table.py',
    'accepted/shape-table.ts',
    'borderline/bfs-clears-visited.cpp',
    'wrong-answer/missing-shape.js',
  ],
};

/** @type {Record<string, string[]>} */
const EXPECTED = { accepted: ['AC'], 'wrong-answer': ['WA'], borderline: ['AC', 'TLE'] };

/** @type {Record<string, string[]>} */
const TOOLS = { '.cpp': ['g++', 'clang++', 'c++'], '.py': ['python3'] };

/** @type {(solution: string) => boolean} */
function hasToolchain(solution) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return TOOLS[extname(solution)]?.some((tool) => folders.some((folder) => existsSync(join(folder, tool)))) ?? true;
}

/** @type {(name: string, solutions: string[]) => string[]} */
function surprisesIn(name, solutions) {
  const [id = ''] = name.split('-');
  const present = solutions.filter(hasToolchain);
  console.log(`\n$ cd solutions/${name}\n$ maxn grade ${id} ${present.join(' ')}\n`);
  // With --json the report goes to stderr, which is shown here, and the verdicts come back on stdout.
  const { stdout, status } = spawnSync(process.execPath, [bin, 'grade', id, ...present, '--json'], {
    cwd: join(root, 'solutions', name),
    env: { MAXN_RESULTS: join(root, 'results'), ...process.env },
    stdio: ['ignore', 'pipe', 1],
    encoding: 'utf8',
  });
  for (const solution of solutions.filter((one) => !present.includes(one))) {
    console.log(`Skipped ${solution}: ${TOOLS[extname(solution)]?.[0]} is not installed.`);
  }
  if (!stdout) process.exit(status ?? 2);
  /** @type {{ solution: string, verdict: string }[]} */
  const results = JSON.parse(stdout).results;
  const wrong = results.filter(({ solution, verdict }) => !EXPECTED[dirname(solution)]?.includes(verdict));
  return wrong.map(({ solution, verdict }) => `${name}/${solution} should not have got ${verdict}.`);
}

if (process.argv.length > 2) {
  // npm starts scripts in the package's folder, and the arguments mean the user's.
  process.chdir(process.env.INIT_CWD ?? '.');
  createRequire(import.meta.url)(bin);
} else {
  const surprises = Object.entries(SHOWN).flatMap(([name, solutions]) => surprisesIn(name, solutions));
  console.log(
    `\n${surprises.join('\n') || 'Each got the verdict that its folder names. Now yours: npm start -- grade 14500 my.cpp'}`,
  );
  process.exitCode = surprises.length > 0 ? 1 : 0;
}
