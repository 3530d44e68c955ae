// Headers that take seconds to parse, and that many sources begin with.
import { appendFileSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashOf, readUserFile, statusOf } from '../../files/read.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import { type BuildContext, CompileError, type Source } from '../language.ts';

export interface PrecompiledHeader {
  folder: string;
  /** These go before any other include folder. */
  flags: string[];
  /** A compiler doesn't list the files that it took in precompiled form. */
  dependencies: string[];
}

interface Header {
  name: string;
  /** What follows `#include` in a source, and where it is precompiled. */
  written: string;
  origin: string;
  searchFlag: '-I' | '-iquote';
  /** Where it is no part of the toolchain. Copies with the same hash share one precompiled form. */
  file?: { path: string; hash: string };
}

const INCLUDES_EVERYTHING = /^[ \t]*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/m;
const FIRST_INCLUDE = /^[ \t]*#\s*include\s*(\S+)/m;
const INCLUDES_NEIGHBOUR = /^[ \t]*#\s*include\s*"/m;

/** Precompiling costs about two plain builds, so it waits until that much has been spent. */
const PLAIN_BUILDS_FIRST = 2;

const EVERYTHING: Header = {
  name: 'bits/stdc++.h',
  written: '<bits/stdc++.h>',
  origin: '<bits/stdc++.h>',
  searchFlag: '-I',
};

/** Only a source's first include can be precompiled. */
function leadingTestlib({ text, path: source, root, extras }: Source): Header | undefined {
  const [name, written] = ['testlib.h', '"testlib.h"'];
  if (!extras?.helper || FIRST_INCLUDE.exec(text)?.[1] !== written) return undefined;
  const places = [dirname(source), ...(extras.includeFolders ?? []), root].map((folder) => join(folder, name));
  const path = places.find((place) => statusOf(place)?.isFile());
  if (!path || /["\n]/.test(path)) return undefined;
  const bytes = readUserFile('the header', path, LARGEST_BYTES.source);
  if (INCLUDES_NEIGHBOUR.test(bytes.toString())) return undefined;
  return { name, written, origin: `"${path}"`, searchFlag: '-iquote', file: { path, hash: hashOf(bytes) } };
}

/** Undefined unless this source uses testlib.h or bits/stdc++.h, and precompiling that has come to pay. */
export async function precompiledHeader(
  context: BuildContext,
  flags: string[],
): Promise<PrecompiledHeader | undefined> {
  const { source, toolchain, cache, folder } = context;
  const header = leadingTestlib(source) ?? (INCLUDES_EVERYTHING.test(source.text) ? EVERYTHING : undefined);
  if (!header || /clang/.test(toolchain.version)) return undefined;
  const { name, written, origin, searchFlag, file } = header;
  const key = [toolchain, flags, name, file?.hash];
  const tally = join(cache.shelf('header-uses', key), 'tally');
  appendFileSync(tally, '.');
  if (statSync(tally).size <= PLAIN_BUILDS_FIRST) return undefined;

  const entry = await cache.obtain('header', key, async (draft) => {
    // The stub also serves a second include, and any source that the precompiled form doesn't fit.
    mkdirSync(dirname(join(draft, name)), { recursive: true });
    writeFileSync(join(draft, name), `#include_next ${written}\n`);
    const compileFlags = flags.filter((flag) => !/^-(l|static)/.test(flag));
    try {
      const staged = context.stage('maxn-header.h', `#include ${origin}\n`);
      await context.compile([toolchain.executable, ...compileFlags, '-x', 'c++-header', staged, '-o', 'header.gch']);
      renameSync(join(folder, 'header.gch'), join(draft, `${name}.gch`));
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    }
    return { value: null };
  });
  return { folder: entry.folder, flags: [searchFlag, entry.folder], dependencies: file ? [file.path] : [] };
}
