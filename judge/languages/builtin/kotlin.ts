import { dirname, join } from 'node:path';
import { realPathOf } from '../../files/places.ts';
import { statusOf } from '../../files/read.ts';
import { MaxnError } from '../../model/errors.ts';
import type { Language } from '../language.ts';
import { findTool, fingerprintOf } from '../toolchain.ts';
import { CLASSES, JVM_LANGUAGE, jvmFlagsFor, locateJdk } from './jvm.ts';
import { findMainClass } from './main-class.ts';

const COMPILER_JAR = 'lib/kotlin-compiler.jar';
const COMPILER_CLASS = 'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler';

/** Where Kotlin's own archive, conda and Homebrew keep the compiler, from the prefix of kotlinc. */
const HOMES = ['.', 'libexec/kotlin', 'libexec'];

export const kotlin: Language = {
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  ...JVM_LANGUAGE,
  compileMs: 120_000,
  emptyProgram: 'fun main() {}\n',
  async locate() {
    const script = realPathOf(findTool(['kotlinc'], 'Kotlin, for example with "sdk install kotlin"'))!;
    const home = HOMES.map((part) => join(dirname(dirname(script)), part)).find((at) =>
      statusOf(join(at, COMPILER_JAR)),
    );
    if (!home) throw new MaxnError(`can't find ${COMPILER_JAR} near ${script}; put Kotlin's own bin folder on PATH`);
    const jdk = await locateJdk('java');
    return {
      executable: jdk.executable,
      version: `Kotlin ${fingerprintOf(join(home, COMPILER_JAR))}, ${jdk.version}`,
      folders: [...jdk.folders, join(home, 'lib')],
      paths: { home, library: join(home, 'lib/kotlin-stdlib.jar') },
    };
  },
  async build({ toolchain, flags, folder, stage, compile }) {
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
    await compile([...compiler, '-kotlin-home', home, '-nowarn', ...flags, '-d', CLASSES, stage('MaxnMain.kt')]);
    return { entry: findMainClass(folder, ['MaxnMainKt', 'Main']), command: ['kotlinc', ...flags].join(' ') };
  },
};
