// Makes a checkout runnable: installs the dependencies if they are missing or out of date, then builds.
// It is plain JavaScript that needs no package, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mendGlobalInstall } from './mend-global-install.js';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @type {(...parts: string[]) => any} */
const readJson = (...parts) => JSON.parse(readFileSync(join(root, ...parts), 'utf8'));

/** @returns {boolean} */
function isInstalled() {
  const { dependencies, devDependencies } = readJson('package.json');
  // npm has just resolved the versions itself when it calls this as the prepare script.
  const locked = process.env.npm_lifecycle_event === 'prepare' ? undefined : readJson('package-lock.json').packages;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    if (!existsSync(join(root, folder, 'package.json'))) return false;
    return !locked || readJson(folder, 'package.json').version === locked[folder]?.version;
  });
}

function install() {
  // While it installs this package globally from git, npm passes on settings that would send these packages elsewhere.
  const flags = [
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--global=false',
    '--location=project',
  ];
  const { status } = spawnSync('npm', ['ci', ...flags, '--dry-run=false', `--prefix=${root}`], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(2);
}

mendGlobalInstall(root);
if (!isInstalled()) install();
const { buildIfStale } = await import('./build.js');
await buildIfStale(root);
