import { mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { asset } from '../../files/places.ts';
import type { Limits } from '../../model/limits.ts';
import {
  type Build,
  type BuildContext,
  type BuildOwn,
  type Built,
  firstThatBuilds,
  type Language,
  type WarmLaunch,
} from '../language.ts';
import { CLASSES, classFilesIn, isJava8, JVM_LANGUAGE, jvmCommand, jvmFlagsFor, locateJdk } from './jvm.ts';
import { findMainClass } from './main-class.ts';

const DRIVER = 'MaxnWarm.java';

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const BRACES_AND_PUBLIC_TYPES =
  /[{}]|\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\p{L}\p{M}\p{N}_$]+)/gu;

/** The top-level public type, if there is one. javac requires the file to be named after it. */
function publicTypeIn(code: string): string | undefined {
  let depth = 0;
  for (const [match, name] of code.matchAll(BRACES_AND_PUBLIC_TYPES)) {
    if (name === undefined) depth += match === '{' ? 1 : -1;
    else if (depth === 0) return name;
  }
  return undefined;
}

/** The folder that package names start from. */
function packageRoot(code: string, path: string): string {
  const parts = /^[ \t]*package\s+([^;\s]+)/m.exec(code)?.[1]?.split('.') ?? [];
  return dirname(path).endsWith(join('/', ...parts)) ? resolve(dirname(path), ...parts.map(() => '..')) : dirname(path);
}

async function buildWith(context: BuildContext, type: string, sourcePath?: string): Promise<Built> {
  const { source, toolchain, folder, flags } = context;
  const jvm = [...jvmFlagsFor(toolchain), '-XX:TieredStopAtLevel=1', '-Xss32m'].map((flag) => `-J${flag}`);
  // Annotation processors are code, and none may run.
  const options = ['-encoding', 'UTF-8', '-proc:none', '-nowarn', '-d', CLASSES, '-sourcepath', sourcePath ?? CLASSES];
  await context.compile([toolchain.paths!.javac!, ...jvm, ...options, ...flags, `${type}.java`]);
  const sourceOf = (file: string): string => join(sourcePath!, file.replace(/(\$.*)?\.class$/, '.java'));
  return {
    entry: findMainClass(folder, [type, 'Main', basename(source.name, extname(source.name))]),
    command: ['javac -encoding UTF-8', ...flags].join(' '),
    dependencies: sourcePath ? [...new Set(classFilesIn(folder).map(sourceOf))] : [],
  };
}

/** For Kotlin too, since the driver is in Java. */
export async function launchWarmJvm(build: Build, limits: Limits, buildOwn: BuildOwn): Promise<WarmLaunch> {
  const { toolchain, folder, entry } = build;
  const driver = await buildOwn(java, DRIVER, readFileSync(asset(`drivers/${DRIVER}`), 'utf8'));
  // Each run loads its classes anew, so the slower optimising compiler would work in vain.
  const flags = [
    '-XX:TieredStopAtLevel=1',
    ...(isJava8(toolchain) ? [] : ['--add-opens=java.base/java.io=ALL-UNNAMED']),
  ];
  const argv = [...jvmCommand(toolchain, driver.folder, limits), ...flags, driver.entry, join(folder, CLASSES), entry];
  return { argv, forks: 'none', readable: [driver.folder] };
}

export const java: Language = {
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  ...JVM_LANGUAGE,
  compileMs: 40_000,
  emptyProgram: 'class Main { public static void main(String[] arguments) {} }\n',
  locate: () => locateJdk('javac'),
  launchWarm: launchWarmJvm,
  build(context) {
    const code = context.source.text.replace(COMMENTS_AND_LITERALS, ' ');
    const type = publicTypeIn(code) ?? 'Main';
    context.stage(`${type}.java`);
    mkdirSync(join(context.folder, CLASSES));
    // It is first built alone, because a neighbour called Queue.java is another exercise, and would hide java.util.Queue.
    return firstThatBuilds([
      { build: () => buildWith(context, type) },
      {
        when: /cannot find symbol|does not exist/,
        build: () => buildWith(context, type, packageRoot(code, context.source.path)),
      },
    ]);
  },
};
