import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { gradeFile, gradeSource } from '../support/judge.ts';
import { ODD_NAME, SUM } from './programs.ts';

const ADD = "(text) => text.split(' ').reduce((sum, word) => sum + Number(word), 0)";

/** Grades the first file, with the others beside it in an oddly named folder. */
async function verdictOf(files) {
  const folder = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${ODD_NAME}/${name}`, text])),
  );
  const { verdict, message, failure } = await gradeFile(join(folder, ODD_NAME, Object.keys(files)[0]));
  return verdict === 'AC' ? verdict : `${verdict} ${message ?? JSON.stringify(failure)}`;
}

describe('scripts', () => {
  test.each(
    Object.entries({
      'readline and process.exit': {
        'a.js': `require('readline').createInterface({ input: process.stdin, output: process.stdout })
          .on('line', (line) => console.log((${ADD})(line))).on('close', () => process.exit());`,
      },
      'sloppy mode, a #! line and a top-level return': {
        'a.js': `#!/usr/bin/env node
          text = require('fs').readFileSync('/dev/stdin').toString();
          with (Math) console.log(abs((${ADD})(text)) + 010 - 8);
          return;`,
      },
      'require beneath "type": "module"': { 'a.js': SUM.javascript, 'package.json': '{"type": "module"}' },
      'import beneath "type": "commonjs"': {
        'a.js': `import fs from 'fs';\nconsole.log((${ADD})(fs.readFileSync(0, 'utf8')));`,
        'package.json': '{"type": "commonjs"}',
      },
      'top-level await, import.meta and require together': {
        'a.mjs': `for await (const line of require('readline').createInterface(process.stdin))
          if (import.meta.url) console.log((${ADD})(line));`,
      },
      'a file and a package of its own': {
        'a.js': "console.log(require('add')(require('./read')()));",
        'read.js': "module.exports = () => require('fs').readFileSync(0, 'utf8');",
        'node_modules/add/index.js': `module.exports = ${ADD};`,
      },
      'a require that is never reached': {
        'a.js': `if (process.platform === 'win32') require('./local');\n${SUM.javascript}`,
      },
      'TypeScript with an enum, and a type error that stops nothing': {
        'a.ts': `import * as fs from 'node:fs';
          enum Stream { Input }
          const sum: string = (${ADD})(fs.readFileSync(Stream.Input, 'utf8'));
          console.log(await Promise.resolve(sum));`,
        'tsconfig.json': '{"extends": "missing"}',
      },
    }),
  )('%s', async (_, files) => {
    expect(await verdictOf(files)).toBe('AC');
  });
});

describe('modules that export solve', () => {
  test.each(
    Object.entries({
      named: { 'a.ts': `export const solve: (input: string) => number = ${ADD};` },
      'default, giving a bigint': { 'a.js': `export default (input) => BigInt((${ADD})(input));` },
      'exports.solve': { 'a.js': `exports.solve = ${ADD};` },
      'module.exports': { 'a.cjs': `module.exports = ${ADD};` },
      'async, with imports and top-level await': {
        'a.ts': `import { add } from './lib/add.js';
          await 0;
          export async function solve(input: string) {
            await new Promise((resolve) => setTimeout(resolve, 1));
            return \`\${add(input)}\\n\`;
          }`,
        'lib/add.ts': `export const add = ${ADD};`,
      },
      're-exported': { 'a.ts': "export * from './b';", 'b.ts': `export const solve = ${ADD};` },
      'with a self-test for when it is the main program': {
        'a.js': `exports.solve = ${ADD};\nif (require.main === module) console.log('self-test');`,
      },
      'that prints for itself too': {
        'a.ts': `import { readFileSync } from 'fs';
          export const solve = ${ADD};
          console.log(solve(readFileSync(0, 'utf8')));`,
      },
      'that prints for itself what an import reads': {
        'a.ts': `import { input } from './io';\nexport const solve = ${ADD};\nconsole.log(solve(input));`,
        'io.ts': "export const input = require('fs').readFileSync('/dev/stdin', 'utf8');",
      },
    }),
  )('%s', async (_, files) => {
    expect(await verdictOf(files)).toBe('AC');
  });

  test('another export is WA, and stderr says what is wanted', async () => {
    const { verdict, failure } = await gradeSource('a.ts', `export const answer = ${ADD};`);
    expect(verdict).toBe('WA');
    expect(failure.stderr).toContain('no function called solve is exported');
  });
});

describe('compile errors', () => {
  test("name the user's file and line", async () => {
    expect(await verdictOf({ '합 계.js': 'let a;\nlet b = (;\n' })).toMatch(/^CE .*합 계\.js:2:/s);
  });

  test('are not hidden behind a top-level await', async () => {
    const verdict = await verdictOf({ 'a.ts': "import { x } from './b';\nawait x;", 'b.ts': 'export const y = 1;' });
    expect(verdict).toMatch(/^CE .*No matching export/s);
  });

  test('in a required file are compile errors too', async () => {
    expect(await verdictOf({ 'a.js': "require('./b');", 'b.js': 'let b = (;' })).toMatch(/^CE .*b\.js:1:/s);
  });
});
