import { dirname, join } from 'node:path';
import { realPathOf } from '../../files/places.ts';
import { allowance } from '../../model/limits.ts';
import { type Built, firstThatBuilds, type Language } from '../language.ts';
import { askTool, findTool, firstLine, foldersAround } from '../toolchain.ts';
import { describeCrash } from './crash.ts';

const STAGED = 'maxn-main.cs';
const ASSEMBLY = 'program.exe';
const INSTALL = 'Mono, for example with "apt install mono-mcs libmono-system-numerics4.0-cil"';

/** Mono would share memory through /dev/shm, and start a debugger after a crash. */
const ENV = { MONO_DISABLE_SHARED_AREA: '1', MONO_DEBUG: 'no-gdb-backtrace', MONO_CRASH_NOFILE: '1' };

/** What .NET's project template imports by itself, so that sources written there leave it out. */
const IMPLICIT_USINGS = 'using System; using System.Collections.Generic; using System.IO; using System.Linq; ';

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  allowance: allowance(2, 1000, 2, 16, 64),
  flags: ['-optimize+', '-unsafe', '-langversion:experimental', '-r:System.Numerics', '-define:ONLINE_JUDGE;BOJ'],
  emptyProgram: 'class Program { static void Main() {} }\n',
  outOfMemory: /System\.OutOfMemoryException/,
  async locate() {
    const [compiler, executable] = [findTool(['mcs'], INSTALL), findTool(['mono'], INSTALL)];
    // Its settings are in PREFIX/etc/mono, where the prefix /usr stands for none.
    const settings = join(dirname(dirname(realPathOf(executable)!)).replace(/^\/usr$/, '/'), 'etc/mono');
    const folders = [...foldersAround(executable), ...foldersAround(compiler), settings];
    return {
      executable,
      version: firstLine(await askTool(executable, '--version')),
      folders,
      env: ENV,
      paths: { compiler },
    };
  },
  async build({ source, toolchain, flags, stage, compile }) {
    const buildFrom = async (text: string, notes: string[]): Promise<Built> => {
      await compile([
        toolchain.paths!.compiler!,
        ...flags,
        '-debug',
        '-warn:0',
        `-out:${ASSEMBLY}`,
        stage(STAGED, text),
      ]);
      return { entry: ASSEMBLY, command: ['mcs', ...flags].join(' '), notes };
    };
    return firstThatBuilds([
      { build: () => buildFrom(source.text, []) },
      {
        when: /CS0103|CS0246|CS1061/,
        build: () => buildFrom(IMPLICIT_USINGS + source.text, ["built with .NET's implicit usings"]),
      },
    ]);
  },
  launch: ({ toolchain, folder, entry }) => [toolchain.executable, '--debug', join(folder, entry)],
  findCrash: (stderr, build) => describeCrash(stderr, build, /^Unhandled Exception:\s*(.+)/m, /maxn-main\.cs:(\d+)/),
  adviseOn: (messages) =>
    /CS1525|CS1644|CS0116/.test(messages)
      ? "Mono's compiler knows C# 7. Later syntax, such as top-level statements, has to be rewritten."
      : undefined,
};
