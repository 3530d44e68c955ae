// Builds a program against a header of maxn's own in place of testlib.h.
import { basename } from 'node:path';
import type { BuildContext, Source } from '../language.ts';
import { ownObject } from './own-object.ts';

export const INCLUDES_TESTLIB = /^[ \t]*#\s*include\s*["<](?:[^">\n]*\/)?testlib\.h[">]/m;

/** The source's text, with the header that it is to be built against. */
export function withOwnTestlib({ text, extras }: Source): string {
  return extras?.testlib ? text.replace(INCLUDES_TESTLIB, `#include "${basename(extras.testlib.header)}"`) : text;
}

/** The object file that goes with the header. */
export function ownTestlibObject(context: BuildContext, source: string): Promise<string> {
  const flags = [...context.flags.filter((flag) => /^-(stdlib|f)/.test(flag)), '-O2', '-std=gnu++17'];
  return ownObject(context, [context.toolchain.executable, ...flags], source);
}
