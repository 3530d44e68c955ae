// Finds the line where a C or C++ program goes wrong, from a second build with checks compiled in.
import { basename, isAbsolute } from 'node:path';
import type { Build, Sanitize } from '../language.ts';

export const SANITIZER_ENV = { ASAN_OPTIONS: 'detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0' };

const SANITIZERS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-D_GLIBCXX_ASSERTIONS'];

const CHECKS: Record<Sanitize, string[]> = {
  // Overflow, odd shifts and misalignment crash nothing, and would hide what did.
  crashes: ['-g', '-O0', ...SANITIZERS, '-fno-sanitize=signed-integer-overflow,shift,alignment,vptr'],
  all: ['-g1', '-O1', ...SANITIZERS, '-fno-sanitize=shift-base,alignment,vptr,nonnull-attribute,vla-bound'],
};

const CAUSES: [RegExp, (found: string) => string][] = [
  [/runtime error: (index -?\d+ out of bounds)/, (found) => found],
  [
    /runtime error: execution reached the end of a (value-returning function)/,
    () => 'a function ends without returning its value',
  ],
  [/runtime error: (.+)/, (found) => found],
  [/Assertion '(__n < this->size\(\)|__pos <= size\(\))' failed/, () => 'index out of bounds'],
  [/Assertion '(!(this->)?empty\(\))' failed/, () => 'element taken from an empty container'],
  [/Assertion [`'](.+)' failed/, (found) => `assertion ${found} failed`],
  [/throwing an instance of '(.+)'/, (found) => `uncaught ${found}`],
  [/AddressSanitizer: (SEGV)/, () => 'invalid memory access'],
  [/AddressSanitizer: (FPE)/, () => 'division by zero'],
  [/AddressSanitizer: (ABRT)/, () => 'abort'],
  [/SUMMARY: AddressSanitizer: ([\w-]+)/, (found) => found.replaceAll('-', ' ')],
];

export function sanitizerFlags(flags: string[], sanitize: Sanitize): string[] {
  return [...flags.filter((flag) => !/^-(O|static$)/.test(flag)), ...CHECKS[sanitize]];
}

export function findSanitizerReport(stderr: string, build: Build): string | undefined {
  const [cause] = CAUSES.flatMap(([pattern, describe]) => {
    const found = pattern.exec(stderr)?.[1];
    return found === undefined ? [] : [describe(found)];
  });
  if (!cause) return undefined;

  const ownFiles = [build.stagedAs!, ...(build.dependencies ?? [])];
  for (const line of stderr.split('\n')) {
    const [, before, number] =
      /^(.+?):(\d+):\d+: runtime error/.exec(line) ?? /^\s+#\d+ (.+?):(\d+)(:\d+)?$/.exec(line) ?? [];
    const file = ownFiles.find((own) => before?.endsWith(own));
    if (file) return `${cause} at ${isAbsolute(file) ? basename(file) : build.source.name}:${number}`;
  }
  return cause;
}
