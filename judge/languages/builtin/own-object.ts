import { renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asset } from '../../files/places.ts';
import { hashOfFile } from '../../files/read.ts';
import type { BuildContext } from '../language.ts';

const OBJECT = 'library.o';

/** The object file of a source that comes with maxn. `command` is a compiler with its flags. It is built once for all programs. */
export async function ownObject(context: BuildContext, command: string[], source: string): Promise<string> {
  const key = [hashOfFile(asset('release')), context.toolchain, command, source];
  const { folder } = await context.cache.obtain('object', key, async (draft) => {
    await context.compile([...command, '-c', source, '-o', OBJECT], { readable: [dirname(source)] });
    renameSync(join(context.folder, OBJECT), join(draft, OBJECT));
    return { value: null };
  });
  return join(folder, OBJECT);
}
