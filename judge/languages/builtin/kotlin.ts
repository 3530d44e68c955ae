import { dirname, join } from 'node:path';
import { sliceOf } from '../../files/content.ts';
import { realPathOf } from '../../files/places.ts';
import { statusOf } from '../../files/read.ts';
import { MaxnError } from '../../model/errors.ts';
import { KB } from '../../model/units.ts';
import type { Language } from '../language.ts';
import { findTool, fingerprintOf } from '../toolchain.ts';
import { launchWarmJvm } from './java.ts';
import { CLASSES, JVM_LANGUAGE, jvmFlagsFor, locateJdk } from './jvm.ts';
import { findMainClass } from './main-class.ts';

const COMPILER_JAR = 'lib/kotlin-compiler.jar';
const COMPILER_CLASS = 'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler';

/** Where Kotlin's own archive, conda and Homebrew keep the compiler, from the prefix of kotlinc. */
const HOMES = ['.', 'libexec/kotlin', 'libexec'];

/** Asking kotlinc would take a second. The manifest comes early in a jar, after a zip header that ends in its name. */
function versionOf(jar: string): string {
  const { constants, inflateRawSync } = process.getBuiltinModule('node:zlib');
  const name = 'META-INF/MANIFEST.MF';
  try {
    const head = sliceOf({ path: jar, length: 8 * KB }, 0, 8 * KB);
    const at = head.indexOf(name);
    const [isDeflated, extraBytes] = [head.readUInt16LE(at - 22) !== 0, head.readUInt16LE(at - 2)];
    const data = head.subarray(at + name.length + extraBytes);
    const manifest = isDeflated ? inflateRawSync(data, { finishFlush: constants.Z_SYNC_FLUSH }) : data;
    return /^Implementation-Version: (\S+)/m.exec(manifest.toString())![1]!;
  } catch {
    return 'of unknown version';
  }
}

function findHome(): string {
  const script = realPathOf(findTool(['kotlinc'], 'Kotlin, for example with "sdk install kotlin"'))!;
  const homes = HOMES.map((part) => join(dirname(dirname(script)), part));
  const home = homes.find((folder) => statusOf(join(folder, COMPILER_JAR)));
  if (!home) throw new MaxnError(`can't find ${COMPILER_JAR} near ${script}; put Kotlin's own bin folder on PATH`);
  return home;
}

export const kotlin: Language = {
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  ...JVM_LANGUAGE,
  compileMs: 120_000,
  emptyProgram: 'fun main() {}\n',
  launchWarm: launchWarmJvm,
  async locate() {
    const home = findHome();
    const compiler = join(home, COMPILER_JAR);
    const jdk = await locateJdk('java');
    return {
      executable: jdk.executable,
      version: `Kotlin ${versionOf(compiler)}, ${jdk.version}`,
      folders: [...jdk.folders, join(home, 'lib')],
      paths: { home, library: join(home, 'lib/kotlin-stdlib.jar') },
      fingerprint: fingerprintOf(compiler),
    };
  },
  async build({ source, toolchain, flags, folder, stage, compile }) {
    const home = toolchain.paths!.home!;
    // kotlinc is a shell script that looks around the user's environment, so its class is started directly.
    const jvm = [
      ...jvmFlagsFor(toolchain),
      '-XX:TieredStopAtLevel=1',
      '-Xss32m',
      '-Xmx1g',
      '-Djava.io.tmpdir=.temporary',
    ];
    const compiler = [toolchain.executable, ...jvm, '-cp', join(home, COMPILER_JAR), COMPILER_CLASS];
    const companions = source.extras?.companions ?? [];
    const sources = [stage('MaxnMain.kt'), ...companions];
    await compile([...compiler, '-kotlin-home', home, '-nowarn', ...flags, '-d', CLASSES, ...sources]);
    return {
      entry: findMainClass(folder, ['MaxnMainKt', 'Main']),
      command: ['kotlinc', ...flags].join(' '),
      dependencies: companions,
    };
  },
};
