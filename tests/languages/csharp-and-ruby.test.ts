import { describe, expect, test } from 'vitest';
import { gradeSource, lacks } from '../support/judge.ts';
import { problemWithZero } from './programs.ts';

describe.skipIf(lacks('mcs'))('C#', () => {
  const program = (body) => `using System.Numerics;
class Program {
  static int Down(int left) => left == 0 ? 0 : 1 + Down(left - 1);
  static void Main() { var a = Console.ReadLine().Split().Select(int.Parse).ToArray(); ${body} }
}`;

  test('recurses deeply, has BigInteger, and names the line of a crash', async () => {
    const source = program('Console.WriteLine(new BigInteger(a[0]) + a[1] + Down(1000000) % 10 / a[1]);');
    const { tests, failure } = await gradeSource('합.cs', source, { problem: problemWithZero() });
    expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'RE']);
    expect(failure.crash).toMatch(/^System\.DivideByZeroException.* at 합\.cs:4$/);
  });

  test.each([
    ['CE', 'return 1;'],
    ['MLE', "var kept = new List<string>(); for (;;) kept.Add(new string('x', 1 << 20));"],
  ])('gets %s', async (verdict, body) => {
    expect((await gradeSource('a.cs', program(body), { memoryLimit: '32MB' })).verdict).toBe(verdict);
  });
});

describe.skipIf(lacks('ruby'))('Ruby', () => {
  test('recurses deeply, has its library, and names the line of a crash', async () => {
    const source = `require 'set'
def down(left) left == 0 ? 0 : 1 + down(left - 1) end
a, b = gets.split.map(&:to_i)
puts a + b + down(200_000) % 10 / b`;
    const { tests, failure } = await gradeSource('a.rb', source, { problem: problemWithZero() });
    expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'RE']);
    expect(failure.crash).toBe('divided by 0 (ZeroDivisionError) at a.rb:4');
  });

  test('a syntax error is CE', async () => {
    expect(await gradeSource('a.rb', 'def x(')).toMatchObject({
      verdict: 'CE',
      message: expect.stringContaining('a.rb:1'),
    });
  });
});
