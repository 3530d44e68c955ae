// Headers that take seconds to parse, and that many sources begin with.
import { appendFileSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mayHaveChangedSince } from '../../files/changes.ts';
import { requireSpace, WriteError } from '../../files/disk.ts';
import { hashOf, readUserFile, statusOf } from '../../files/read.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import { MB } from '../../model/units.ts';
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
  /** What follows `#include` in a source. */
  written: string;
  /** What follows `#include` in the file that is precompiled. */
  origin: string;
  searchFlag: '-I' | '-iquote';
  /** Set for a header outside the toolchain. Copies with the same hash share one precompiled form. */
  file?: { path: string; hash: string; readAtMs: number };
}

const OUTPUT = 'header.gch';

const INCLUDES_EVERYTHING = /^[ \t]*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/m;
const FIRST_INCLUDE = /^[ \t]*#\s*include\s*(\S+)/m;
const INCLUDES_NEIGHBOUR = /^[ \t]*#\s*include\s*"/m;

/** Precompiling costs about two plain builds, so it waits until that much has been spent. */
const PLAIN_BUILDS_FIRST = 2;

/** A precompiled header takes about 100 MB, and must leave room for the builds. */
const NEEDED_BYTES = 256 * MB;

const EVERYTHING: Header = {
  name: 'bits/stdc++.h',
  written: '<bits/stdc++.h>',
  origin: '<bits/stdc++.h>',
  searchFlag: '-I',
};

/** Only a source's first include can be precompiled. */
function leadingTestlib({ text, path: source, root, extras }: Source): Header | undefined {
  if (!extras?.helper || FIRST_INCLUDE.exec(text)?.[1] !== '"testlib.h"') return undefined;
  const places = [dirname(source), ...(extras.includeFolders ?? []), root].map((folder) => join(folder, 'testlib.h'));
  const path = extras.testlib?.header ?? places.find((place) => statusOf(place)?.isFile());
  if (!path || /["\n]/.test(path)) return undefined;
  const [name, written] = [basename(path), `"${basename(path)}"`];
  const readAtMs = Date.now();
  const bytes = readUserFile('the header', path, LARGEST_BYTES.source);
  if (INCLUDES_NEIGHBOUR.test(bytes.toString())) return undefined;
  return { name, written, origin: `"${path}"`, searchFlag: '-iquote', file: { path, hash: hashOf(bytes), readAtMs } };
}

async function precompile(context: BuildContext, header: Header, flags: string[], draft: string): Promise<void> {
  const { name, written, origin, file } = header;
  requireSpace(draft, NEEDED_BYTES);
  // The stub also serves a second include, and any source that the precompiled form doesn't fit.
  mkdirSync(dirname(join(draft, name)), { recursive: true });
  writeFileSync(join(draft, name), `#include_next ${written}\n`);
  const compileFlags = flags.filter((flag) => !/^-(l|static)/.test(flag));
  const staged = context.stage('maxn-header.h', `#include ${origin}\n`);
  await context.compile([context.toolchain.executable, ...compileFlags, '-x', 'c++-header', staged, '-o', OUTPUT], {
    readable: file && context.source.extras?.testlib ? [file.path] : [],
  });
  if (file && mayHaveChangedSince(file.path, file.readAtMs)) throw new CompileError(`${name} changed meanwhile`);
  renameSync(join(context.folder, OUTPUT), join(draft, `${name}.gch`));
}

/** Undefined unless this source uses testlib.h or bits/stdc++.h, and enough builds have used it to precompile it. */
export async function precompiledHeader(
  context: BuildContext,
  flags: string[],
): Promise<PrecompiledHeader | undefined> {
  const { source, toolchain, cache, folder } = context;
  const header = leadingTestlib(source) ?? (INCLUDES_EVERYTHING.test(source.text) ? EVERYTHING : undefined);
  if (!header || /clang/.test(toolchain.version)) return undefined;
  const { name, searchFlag, file } = header;
  const key = [toolchain, flags, name, file?.hash];
  const tally = join(cache.folderFor('header-uses', key), 'tally');
  appendFileSync(tally, '.');
  if (statSync(tally).size <= PLAIN_BUILDS_FIRST) return undefined;

  try {
    const entry = await cache.obtain('precompiled', key, async (draft) => {
      await precompile(context, header, flags, draft);
      return { value: null };
    });
    return { folder: entry.folder, flags: [searchFlag, entry.folder], dependencies: file ? [file.path] : [] };
  } catch (error) {
    if (!(error instanceof CompileError || error instanceof WriteError)) throw error;
    // The build goes on without it. Nothing is cached, so the next build tries again.
    rmSync(join(folder, OUTPUT), { force: true });
    return undefined;
  }
}
