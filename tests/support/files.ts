import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A new folder that holds these files, given as text or bytes by their relative paths. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(process.env.MAXN_TEST_ROOT, 'case-'));
  chmodSync(folder, 0o755);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The path of a new file, alone in its folder. */
export function fileWith(name, content) {
  return join(folderWith({ [name]: content }), name);
}

/** A plain problem with one test: the input is `1 2`, and the answer is their sum. */
export function sumProblem() {
  return folderWith({ '1.in': '1 2\n', '1.out': '3\n' });
}
