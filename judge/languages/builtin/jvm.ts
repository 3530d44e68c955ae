// What Java and Kotlin share: finding a JDK, starting a class, and reading a stack trace.
import { readdirSync, readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isInside, realPathOf } from '../../files/places.ts';
import { statusOf } from '../../files/read.ts';
import { allowance, type Limits } from '../../model/limits.ts';
import { MB } from '../../model/units.ts';
import { type Build, heapMB, type Language, stackMB, type Toolchain } from '../language.ts';
import { askTool, findTool, fingerprintOf } from '../toolchain.ts';

export const CLASSES = 'classes';

/** Performance data would go to a file in /tmp. */
const JVM_FLAGS = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-Dfile.encoding=UTF-8', '-Xlog:disable'];

async function findHome(tool: string): Promise<string> {
  const beside = dirname(dirname(realPathOf(tool) ?? tool));
  if (statusOf(join(beside, 'release'))) return beside;
  const passToJvm = basename(tool) === 'javac' ? '-J' : '';
  const settings = await askTool(tool, `${passToJvm}-XshowSettings:properties`, `${passToJvm}-version`);
  return (/java\.home = (.+)/.exec(settings)?.[1] ?? beside).replace(/\/jre$/, '');
}

/** Distributions keep the JDK's settings under /etc, behind links. */
function settingsOutside(home: string): string[] {
  const settings = ['lib/jvm.cfg', 'conf/security/java.security', 'conf/logging.properties'];
  const folders = settings.flatMap((name) => realPathOf(join(home, name)) ?? []).map((path) => dirname(path));
  return folders.filter((folder) => !isInside(folder, home) && folder !== '/etc');
}

export async function locateJdk(tool: 'java' | 'javac'): Promise<Toolchain> {
  const home = await findHome(findTool([tool], 'a JDK, for example with "apt install default-jdk-headless"'));
  const release = statusOf(join(home, 'release')) ? readFileSync(join(home, 'release'), 'utf8') : '';
  const executable = join(home, 'bin/java');
  const version = `Java ${/^JAVA_VERSION="(.+)"/m.exec(release)?.[1] ?? fingerprintOf(executable)}`;
  return { executable, version, folders: [home, ...settingsOutside(home)], paths: { javac: join(home, 'bin/javac') } };
}

/** Paths of the class files, such as `bj/Main$Node.class`. */
export function classFilesIn(folder: string): string[] {
  if (!statusOf(join(folder, CLASSES))) return [];
  const names = readdirSync(join(folder, CLASSES), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.class')).sort();
}

/**
 * A small young generation keeps garbage out of the memory figure. The old one starts large, which costs nothing
 * until it is used, because each step of growth would take a full collection.
 */
function memoryFlags(limits: Limits): string[] {
  const heap = heapMB(limits);
  // The kernel refuses a first heap that the machine couldn't hold.
  const first = Math.ceil(Math.min(heap * 0.75, totalmem() / MB / 4));
  const young = Math.ceil(Math.min(first / 3, 48));
  return [`-Xms${first}m`, `-Xmx${heap}m`, `-Xmn${young}m`, `-Xss${stackMB(limits)}m`];
}

/** The command up to its main class, with the classes of the build in `folder`. */
export function jvmCommand(toolchain: Toolchain, folder: string, limits: Limits): string[] {
  const classPath = [join(folder, CLASSES), ...(toolchain.paths?.library ? [toolchain.paths.library] : [])];
  const flags = [...jvmFlagsFor(toolchain), '-DONLINE_JUDGE=1', '-DBOJ=1'];
  return [toolchain.executable, ...flags, ...memoryFlags(limits), '-cp', classPath.join(':')];
}

function launch({ toolchain, folder, entry }: Build, limits: Limits): string[] {
  return [...jvmCommand(toolchain, folder, limits), entry];
}

export function isJava8({ version }: Toolchain): boolean {
  return /Java 1\./.test(version);
}

/** The JVM's warnings go to stdout unless logging is off, and Java 8 has no such flag. */
export function jvmFlagsFor(toolchain: Toolchain): string[] {
  return isJava8(toolchain) ? JVM_FLAGS.slice(0, -1) : JVM_FLAGS;
}

function findCrash(stderr: string, { stagedAs, source, dependencies = [] }: Build): string | undefined {
  const thrown = /Exception in thread "[^"\n]*" (.+)/.exec(stderr);
  if (!thrown) return undefined;
  // A failed static initialiser wraps the exception that matters.
  const cause = [...stderr.matchAll(/^Caused by: (.+)/gm)].at(-1) ?? thrown;
  const ownFiles = dependencies.map((path) => basename(path));
  const frames = [...stderr.slice(cause.index).matchAll(/^\tat [^/\n]+\((.+):(\d+)\)$/gm)];
  // Kotlin numbers the lines of the library's inline functions from the end of the file onwards.
  const lastLine = source.text.split('\n').length;
  const [, file, line] =
    frames.find(([, name, number]) => (name === stagedAs ? Number(number) <= lastLine : ownFiles.includes(name!))) ??
    [];
  return file ? `${cause[1]} at ${file === stagedAs ? source.name : file}:${line}` : cause[1];
}

export const JVM_LANGUAGE = {
  // An empty program takes 36 MB, and one that streams a large input about 80 MB.
  allowance: allowance(2, 1000, 2, 16, 128),
  flags: [],
  outOfMemory: /java\.lang\.OutOfMemoryError/,
  deadThread: /Exception in thread "[^"\n]*" \S/,
  launch,
  findCrash,
} satisfies Partial<Language>;
