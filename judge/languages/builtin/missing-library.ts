// One line on what to do about a header or a crate that a build can't have.

const MISSING_HEADER = /fatal error: '?([^\s:']+)'?(?:: No such file| file not found|: Permission denied)/;
const MISSING_CRATE =
  /(?:can't find crate for|(?:undeclared|missing) crate(?: or module)?|unlinked crate|maybe a missing crate) `(?!std`|core`)([a-z]\w*)`/;

const ELSEWHERE = 'name its folder in CPLUS_INCLUDE_PATH, or under includeFolders in the config file';

const HEADERS: [RegExp, string][] = [
  [/^(windows|conio|tchar|intrin|io|process|crtdbg)\.h$/i, 'exists only on Windows; remove it and what it is used for'],
  [/^boost\//, `is Boost's; install that, for example with "apt install libboost-dev", or ${ELSEWHERE}`],
  [/^atcoder\//, `is the AtCoder Library's; put ac-library/ beside the source, or ${ELSEWHERE}`],
  [/(^|\/)testlib\.h$/, 'is not here; put it beside the source, or give the testcase.ac archive with --problems'],
];

export function missingHeaderAdvice(messages: string): string | undefined {
  const header = MISSING_HEADER.exec(messages)?.[1];
  if (!header) return undefined;
  const known = HEADERS.find(([pattern]) => pattern.test(header))?.[1];
  return `${header} ${known ?? `is not beside the source; give --source-root for a folder that holds both, or ${ELSEWHERE}`}.`;
}

export function missingCrateAdvice(messages: string): string | undefined {
  const crate = MISSING_CRATE.exec(messages)?.[1];
  return (
    crate &&
    `${crate} seems to be a crate, and maxn runs rustc without Cargo; run "cargo build --release" and grade the binary.`
  );
}
