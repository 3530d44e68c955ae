// Builds a program against a header of maxn's own in place of testlib.h.
import { renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asset } from '../../files/places.ts';
import { hashOfFile } from '../../files/read.ts';
import type { BuildContext, Source } from '../language.ts';

export const INCLUDES_TESTLIB = /^[ \t]*#\s*include\s*["<](?:[^">\n]*\/)?testlib\.h[">]/m;

const OBJECT = 'library.o';

/** The source's text, with the header that it is to be built against. */
export function withOwnTestlib({ text, extras }: Source): string {
  return extras?.testlib ? text.replace(INCLUDES_TESTLIB, `#include "${basename(extras.testlib.header)}"`) : text;
}

/** The object file that goes with the header. It is compiled once for all programs. */
export async function ownTestlibObject(context: BuildContext, source: string): Promise<string> {
  const { toolchain, cache } = context;
  const flags = [...context.flags.filter((flag) => /^-(stdlib|f)/.test(flag)), '-O2', '-std=gnu++17'];
  const { folder } = await cache.obtain(
    'object',
    [hashOfFile(asset('release')), toolchain, flags, source],
    async (draft) => {
      await context.compile([toolchain.executable, ...flags, '-c', source, '-o', OBJECT], {
        readable: [dirname(source)],
      });
      renameSync(join(context.folder, OBJECT), join(draft, OBJECT));
      return { value: null };
    },
  );
  return join(folder, OBJECT);
}
