import { appendFileSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildContext, CompileError } from '../language.ts';

const INCLUDES_EVERYTHING = /^[ \t]*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/m;

/** Precompiling costs about two plain builds, so it waits until that much has been spent. */
const PLAIN_BUILDS_FIRST = 2;

/** A folder for `-I` that holds bits/stdc++.h precompiled, if this source uses it and that has come to pay. */
export async function precompiledHeaderFolder(context: BuildContext, flags: string[]): Promise<string | undefined> {
  const { source, toolchain, cache, folder } = context;
  if (!INCLUDES_EVERYTHING.test(source.text) || /clang/.test(toolchain.version)) return undefined;
  const key = [toolchain, flags];
  const tally = join(cache.shelf('header-uses', key), 'tally');
  appendFileSync(tally, '.');
  if (statSync(tally).size <= PLAIN_BUILDS_FIRST) return undefined;

  const entry = await cache.obtain('header', key, async (draft) => {
    // The stub also serves a second include, and any source that the precompiled form doesn't fit.
    mkdirSync(join(draft, 'bits'));
    writeFileSync(join(draft, 'bits/stdc++.h'), '#include_next <bits/stdc++.h>\n');
    const compileFlags = flags.filter((flag) => !/^-(l|static)/.test(flag));
    try {
      const header = context.stage('maxn-header.h', '#include <bits/stdc++.h>\n');
      await context.compile([toolchain.executable, ...compileFlags, '-x', 'c++-header', header, '-o', 'header.gch']);
      renameSync(join(folder, 'header.gch'), join(draft, 'bits/stdc++.h.gch'));
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    }
    return { value: null };
  });
  return entry.folder;
}
