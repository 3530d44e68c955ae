import { describe, expect, test, vi } from 'vitest';
import { fileWith, folderWith } from '../support/files.ts';
import { gradeSource, lacks } from '../support/judge.ts';
import { SUM } from './programs.ts';

const configWith = (languages) => fileWith('config.yaml', `maxn: 1\nlanguages:\n  ${languages}\n`);

describe('a built-in language', () => {
  test('takes other flags, extensions and allowances, and keeps what is not given', async () => {
    const config = configWith('javascript: { flags: [--expose-gc], extensions: [ES], allowance: { extraTime: 0 } }');
    const result = await gradeSource('sum.es', `gc();\n${SUM.javascript}`, { config });
    expect(result).toMatchObject({ verdict: 'AC', language: 'javascript', limits: { timeMs: 6000, memoryMB: 1024 } });
  });

  test('has its allowance added to a limit that is given', async () => {
    const { limits } = await gradeSource('sum.js', SUM.javascript, { timeLimit: '10s', memoryLimit: '100MB' });
    expect(limits).toMatchObject({ timeMs: 32_000, memoryMB: 200 });
  });
});

describe('a new language', () => {
  test("is read from the user's config folder", async () => {
    const config = 'maxn: 1\nlanguages:\n  shell: { extensions: [.shell], run: [sh, "{source}"] }\n';
    const folder = folderWith({ 'maxn/config.yaml': config });
    vi.stubEnv('XDG_CONFIG_HOME', folder);
    expect(await gradeSource('sum.shell', SUM.shell)).toMatchObject({ verdict: 'AC', language: 'shell' });
  });

  test.skipIf(lacks('gcc'))('can be built, with its own flags and allowance', async () => {
    const config = configWith(`c89:
    extensions: [.c]
    flags: [-std=c89]
    build: [gcc, "{flags}", "{source}", -o, "{binary}"]
    run: ["{binary}"]
    allowance: { timeFactor: 1.5, extraMemory: 8MB }`);
    const result = await gradeSource('sum.c', SUM.c.replace(/}\n$/, 'return 0; }'), { config });
    expect(result).toMatchObject({ verdict: 'AC', language: 'c89', limits: { timeMs: 3000, memoryMB: 520 } });
    const failed = await gradeSource('합계.c', 'int main(void) {\n  return missing;\n}', { config });
    expect(failed).toMatchObject({ verdict: 'CE', message: expect.stringMatching(/^합계\.c:2:/m) });
  });

  test('whose tool is missing is JE', async () => {
    const config = configWith('odd: { extensions: [.odd], run: [no-such-tool, "{source}"] }');
    const result = await gradeSource('sum.odd', 'text', { config });
    expect(result).toMatchObject({ verdict: 'JE', message: expect.stringContaining('no-such-tool is not on PATH') });
  });
});

describe('a mistake is refused with its place', () => {
  test.each([
    ['cpp: { flag: [-O3] }', '3:10: unknown key "flag"; did you mean "flags"?'],
    ['cpp: { flags: -O3 }', '3:17: "flags" should be a list'],
    ['pyton: { flags: [-O] }', '3:10: "pyton" is not built in; did you mean "python"?'],
    ['Ruby: { run: [ruby, "{source}"] }', '3:9: a language\'s id is in lower case: "ruby"'],
    ['d: { build: [dmd] }', '3:6: a language with "build" needs "run" too'],
    ['d: { run: [dmd, "{src}"] }', '3:19: unknown placeholder {src}'],
    ['d: { run: [dmd, {source}] }', '3:19: a placeholder needs quotes around it, as in "{source}"'],
    ['d: { run: [./program] }', '3:14: "./program" is a relative path'],
    ['d: { run: [dmd] }', '3:13: "run" doesn\'t name the solution'],
    ['c: { readable: [lib] }', '3:19: expected an absolute path'],
    ['c: { allowance: { timeFactor: fast } }', '3:33: "fast" is not a factor'],
  ])('%s', async (entry, message) => {
    const config = configWith(entry);
    await expect(gradeSource('sum.js', SUM.javascript, { config })).rejects.toThrow(`${config}:${message}`);
  });

  test('as is a file that is missing, or of another format', async () => {
    const gradeWith = (config) => gradeSource('sum.js', SUM.javascript, { config });
    await expect(gradeWith('/no/such/config.yaml')).rejects.toThrow("can't read the config file /no/such/config.yaml");
    await expect(gradeWith(fileWith('config.yaml', 'languages: {}'))).rejects.toThrow('starts with "maxn: 1"');
  });
});
