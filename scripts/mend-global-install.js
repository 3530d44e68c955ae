// `npm install --global git+…` prepares a package by running npm again in a temporary clone, and that
// inner npm inherits --global. It sets the outer one's half-made folder aside and links the clone in its
// place, so the install fails or dangles once the clone is gone. This puts the folder back.
import { cpSync, existsSync, lstatSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/** @type {(clone: string) => void} */
export function mendGlobalInstall(clone) {
  const { _PACOTE_NO_PREPARE_: isInnerNpm, npm_config_global_prefix: prefix } = process.env;
  if (!isInnerNpm || !prefix) return;
  const packages = join(prefix, 'lib/node_modules');
  const place = join(packages, 'maxn');
  if (!existsSync(place) || !lstatSync(place).isSymbolicLink() || realpathSync(place) !== realpathSync(clone)) return;

  // When upgrading, the previous release has been set aside too. Only it has a package.json yet.
  const halfMade = readdirSync(packages).find(
    (name) => name.startsWith('.maxn-') && !existsSync(join(packages, name, 'package.json')),
  );
  if (!halfMade) return;
  unlinkSync(place);
  renameSync(join(packages, halfMade), place);
  // What the outer npm unpacked in the meantime went through the link.
  const strays = join(clone, 'node_modules');
  if (existsSync(strays)) cpSync(strays, join(place, 'node_modules'), { recursive: true });
}
