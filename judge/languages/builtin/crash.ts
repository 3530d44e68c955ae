import type { Build } from '../language.ts';

/** The first group of `cause` says what went wrong, and that of `ownLine` on which line of the source. */
export function describeCrash(stderr: string, { source }: Build, cause: RegExp, ownLine: RegExp): string | undefined {
  const [what, line] = [cause.exec(stderr)?.[1], ownLine.exec(stderr)?.[1]];
  return what && line ? `${what} at ${source.name}:${line}` : what;
}
