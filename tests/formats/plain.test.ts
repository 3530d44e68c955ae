import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { testFilesOf } from '../../judge/problem/tests.ts';
import { fileWith, folderWith } from '../support/files.ts';
import { gradeFile } from '../support/judge.ts';
import { packageWith, read, withTwoNumbers } from './support.ts';

const FIRST = { '1.in': '1 2\n', '1.out': '3\n' };
const ELF = '\x7fELF';
const alwaysThree = fileWith('three.c', withTwoNumbers('puts("3");'));

async function pairsAndCaveats(files) {
  const problem = await read(packageWith({ ...FIRST, ...files }));
  const pairs = testFilesOf(problem).map(({ input, answer }) =>
    [input, answer].map((path) => relative(problem.folder, path)).join(' '),
  );
  return { pairs, caveats: problem.caveats };
}

test.each([
  ['large/2.in', 'large/2.out'],
  ['2.IN', '2.OUT'],
  ['2.in.txt', '2.out.txt'],
  ['2.In', '2.ans'],
  ['예제.in'.normalize('NFD'), '예제.out'],
])('%s with %s is a test', async (input, answer) => {
  const problem = folderWith({ ...FIRST, [input]: '5 5\n', [answer]: '10\n' });
  expect(await gradeFile(alwaysThree, { problem })).toMatchObject({ verdict: 'WA', testCount: 2 });
});

test.each([
  ['input2.txt', 'output2.txt'],
  ['in2.txt', 'ans2.txt'],
  ['in/2.txt', 'out/2.txt'],
  ['input/input00.txt', 'output/output00.txt'],
  ['inputs/2.in', 'outputs/2.out'],
  ['01/ADD.INP', '01/ADD.OUT'],
  ['Test02/add.inp', 'Test02/ADD.out'],
  ['task.in.2a', 'task.out.2a'],
  ['I.2', 'O.2'],
  ['task.i02', 'task.o02'],
  ['tests/02', 'tests/02.a'],
  ['2.dat', '2.sol'],
  ['2.in', '2.ok'],
  ['2.txt', '2.ans'],
  ['sampleInput2.txt', 'sampleOutput2.txt'],
  ['input_02.txt', 'expected_output_2.txt'],
  ['test2.txt', 'answer2.txt'],
  ['log-out_input.txt', 'log-out_output.txt'],
  ['예제입력2.txt'.normalize('NFD'), '예제출력2.txt'],
  ['입력/2.txt', '정답/2.txt'],
])('%s goes with %s', async (input, answer) => {
  const found = await pairsAndCaveats({ [input]: '5 5\n', [answer]: '10\n' });
  expect(found).toEqual({ pairs: ['1.in 1.out', `${input} ${answer}`], caveats: [] });
});

test('an answer wins over the output of a run, and two that rank alike are ambiguous', async () => {
  const input = { 'input.txt': '5 5\n', 'expected.txt': '10\n' };
  expect(await pairsAndCaveats({ ...input, 'output.txt': '11\n' })).toEqual({
    pairs: ['1.in 1.out', 'input.txt expected.txt'],
    caveats: [expect.stringMatching(/^output\.txt \(for expected\.txt\) is not used/)],
  });
  expect(await pairsAndCaveats({ ...input, 'answer.txt': '11\n' })).toEqual({
    pairs: ['1.in 1.out'],
    caveats: [expect.stringMatching(/^input\.txt, answer\.txt, expected\.txt are not used: it is ambiguous/)],
  });
});

test.each(['input2.txt', '2.inp', 'in/2.txt', 'large/2.in', '2.IN', '2.in.1', 'test3_in.txt'])(
  '%s is an input without an answer',
  async (name) => {
    const problem = await read(packageWith({ ...FIRST, [name]: '5 5\n' }));
    expect(testFilesOf(problem)[1]).toMatchObject({ input: `${problem.folder}/${name}`, answer: undefined });
  },
);

test.each(['2.out', '5.in.gz', '7.dat', 'tests/01', 'results/6.in', 'requirements.in'])(
  '%s looks like a test, so it is named',
  async (name) => {
    const { pairs, caveats } = await pairsAndCaveats({ [name]: '5 5\n' });
    expect(pairs).toEqual(['1.in 1.out']);
    expect(caveats).toEqual([expect.stringContaining(`${name} is not used`)]);
  },
);

test("the caveat reaches the result, and the compiler's a.out gets none", async () => {
  const problem = folderWith({ ...FIRST, 'input2.txt': '', 'a.out': ELF, 'notes.txt': '', 'test.py': '' });
  const { verdict, caveats } = await gradeFile(alwaysThree, { problem });
  expect([verdict, caveats]).toEqual(['AC', [expect.stringMatching(/^input2\.txt is not used/)]]);
});

test('a .ans wins over a .out, which is named if it differs', async () => {
  expect(await pairsAndCaveats({ '1.ans': '3\n' })).toEqual({ pairs: ['1.in 1.ans'], caveats: [] });
  expect(await pairsAndCaveats({ '1.ans': '4\n' })).toEqual({
    pairs: ['1.in 1.ans'],
    caveats: [expect.stringMatching(/^1\.out \(for 1\.ans\) is not used/)],
  });
});

test.each(['1.ok', '1.expected'])('so does %s', async (name) => {
  expect((await pairsAndCaveats({ [name]: '4\n' })).pairs).toEqual([`1.in ${name}`]);
});

test('inputs that differ only in spelling each take their own answer', async () => {
  const { pairs } = await pairsAndCaveats({ '1.in.txt': '5 5\n', '1.out.txt': '10\n' });
  expect(pairs).toEqual(['1.in 1.out', '1.in.txt 1.out.txt']);
});

test('inputs that differ only in case have their own answers and names', async () => {
  const problem = await read(packageWith({ '1.in': '', '1.ans': '1', '1.IN': '', '1.OUT': '2' }));
  const tests = testFilesOf(problem).map(({ name, answer }) => `${name} ${relative(problem.folder, answer)}`);
  expect([tests.sort(), problem.caveats]).toEqual([['1 1.ans', '1.IN 1.OUT'], []]);
});

test("the compiler's a.out is no answer", async () => {
  expect((await pairsAndCaveats({ 'A.IN': '', 'a.out': ELF })).pairs).toEqual(['1.in 1.out']);
  expect((await pairsAndCaveats({ 'A.IN': '', 'a.out': '3\n' })).pairs).toEqual(['1.in 1.out', 'A.IN a.out']);
});

test('tests beside their generator are used', async () => {
  const { pairs } = await pairsAndCaveats({ 'large/gen.py': '', 'large/2.in': '', 'large/2.out': '' });
  expect(pairs).toEqual(['1.in 1.out', 'large/2.in large/2.out']);
});

test("another problem's folder is named and not used, and a circle of links ends", async () => {
  const saved = 'runs/counterexamples/20260102T030405Z-stress-0a1b2c/counterexample';
  const other = { 'b/1.in': '', 'b/1.out': '', 'b/b.cpp': '', [`${saved}.in`]: '', [`${saved}.out`]: '' };
  expect(await pairsAndCaveats({ ...other, loop: { link: '.' } })).toEqual({
    pairs: ['1.in 1.out'],
    caveats: [expect.stringMatching(/^b\/1\.in, b\/1\.out are not used: .*another problem's/)],
  });
});

test("a spec's pattern names the files that it nearly matches", async () => {
  const spec = 'maxn: 1\ntests: [{ group: all, files: "*.in" }]';
  const { caveats } = await pairsAndCaveats({ 'problem.yaml': spec, '2.IN': '', '3.in.txt': '' });
  expect(caveats).toEqual(['2.IN, 3.in.txt are not used: no "files" pattern matches']);
});
