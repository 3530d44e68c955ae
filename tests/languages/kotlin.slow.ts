import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { stressed } from '../operations/stress/warm-support.ts';
import { gradeSource, lacks } from '../support/judge.ts';
import { ODD_NAME, problemWithZero } from './programs.ts';

describe.skipIf(lacks('kotlinc', 'java'))('Kotlin', () => {
  test('CP949 with a package and a private main runs, and has its crash explained', async () => {
    const source = `package boj.\`14500\`\r
      // 합계\r
      private fun main() = with(System.\`in\`.bufferedReader()) {\r
        val (a, b) = readLine().split(" ").map { it.toInt() }\r
        println(a + b * b / b)\r
      }`;
    const result = await gradeSource(`${ODD_NAME}.kt`, iconv.encode(source, 'cp949'), { problem: problemWithZero() });
    expect(result).toMatchObject({
      tests: [{ verdict: 'AC' }, { verdict: 'RE' }],
      limits: { timeMs: 5000, memoryMB: 1040 },
    });
    expect(result.failure.crash).toBe(`java.lang.ArithmeticException: / by zero at ${ODD_NAME}.kt:5`);
    expect(result.build.toolchain).toMatch(/^Kotlin \d+\.\d+\S*, Java \d/);
  });

  test('it runs warm, with fresh state and exitProcess', async () => {
    const source = `var sum = 0
      fun main() {
        readln()
        for (word in readln().split(" ")) sum += word.toInt()
        println(sum)
        kotlin.system.exitProcess(0)
      }`;
    expect(await stressed('a.kt', source)).toMatchObject({ verdict: 'AC', runs: 40, warm: true });
  });
});
