import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { gradeFile, gradeSource, lacks } from '../support/judge.ts';
import { ODD_NAME, problemWithZero } from './programs.ts';

describe.skipIf(lacks('rustc'))('Rust', () => {
  test('an older edition runs with its module, and has its panic explained', async () => {
    const folder = folderWith({
      [`${ODD_NAME}/${ODD_NAME}.rs`]: `mod offset;
        trait Named {}
        fn unused(_: &Named) {}
        fn main() {
          let mut line = String::new();
          std::io::stdin().read_line(&mut line).unwrap();
          let (a, b) = ((line.as_bytes()[0] - b'0') as i32, (line.as_bytes()[2] - b'0') as i32);
          println!("{}", a + b * b / b + offset::OFFSET);
        }`,
      [`${ODD_NAME}/offset.rs`]: 'pub const OFFSET: i32 = 0;',
    });
    const path = join(folder, ODD_NAME, `${ODD_NAME}.rs`);
    expect(await gradeFile(path, { problem: problemWithZero() })).toMatchObject({
      tests: [{ verdict: 'AC' }, { verdict: 'RE' }],
      failure: { crash: `attempt to divide by zero at ${ODD_NAME}.rs:8` },
      build: { notes: ['built as edition 2018'] },
      limits: { timeMs: 2000, memoryMB: 528 },
    });

    writeFileSync(join(folder, ODD_NAME, 'offset.rs'), 'pub const OFFSET: i32 = 1;');
    expect((await gradeFile(path)).verdict).toBe('WA');
  });
});

describe.skipIf(lacks('go'))('Go', () => {
  test('a package other than main runs, and has its panic explained', async () => {
    const source = `// package old
      package p14500
      import "os"
      func main() {
        line := make([]byte, 4)
        os.Stdin.Read(line)
        a, b := line[0]-'0', line[2]-'0'
        os.Stdout.Write([]byte{'0' + a + b*b/b})
      }`;
    expect(await gradeSource(`${ODD_NAME}_test.go`, source, { problem: problemWithZero() })).toMatchObject({
      tests: [{ verdict: 'AC' }, { verdict: 'RE' }],
      failure: { crash: `runtime error: integer divide by zero at ${ODD_NAME}_test.go:8` },
      build: { notes: ['built as package main'] },
      limits: { timeMs: 4000, memoryMB: 1024 },
    });
  });

  test("a compile error names the user's file and line", async () => {
    const { verdict, message } = await gradeSource('합 계.go', 'package main\nfunc main() { missing() }\n');
    expect(verdict).toBe('CE');
    expect(message).toMatch(/^합 계\.go:2:/m);
  });
});
