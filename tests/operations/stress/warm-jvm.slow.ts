import { describe, expect, test } from 'vitest';
import { stress } from '../../../judge/index.ts';
import { fileWith } from '../../support/files.ts';
import { lacks } from '../../support/judge.ts';
import { arraySolution } from '../../support/problems.ts';
import { lacksWarmRuns, stressed } from './warm-support.ts';

/** `sum` would carry over from one run to the next if static state did. */
const solution = (body) => `import java.io.*;
import java.util.*;
import java.util.concurrent.*;
public class Main {
  static int n, sum;
  static void read(InputStream stream) {
    try (Scanner in = new Scanner(stream)) { n = in.nextInt(); for (int i = 0; i < n; i++) sum += in.nextInt(); }
  }
  public static void main(String[] arguments) throws Exception { ${body} }
}`;

describe.skipIf(lacksWarmRuns || lacks('javac'))('a warm JVM', () => {
  test.each([
    [
      'closes its streams, and prints nothing after System.exit',
      `read(new FileInputStream(FileDescriptor.in));
      PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
      try { out.println(sum); out.flush(); System.exit(0); } finally { out.println("late"); out.close(); }`,
    ],
    [
      'outlives its main thread, and leaves daemons and a pool behind',
      `ExecutorService pool = Executors.newFixedThreadPool(2, task -> { Thread t = new Thread(task); t.setDaemon(true); return t; });
      pool.submit(() -> read(System.in)).get();
      new Thread(null, () -> { try { Thread.sleep(5); } catch (Exception e) { sum = 0; } System.out.println(sum); System.out.close(); }, "big", 1 << 26).start();`,
    ],
  ])('serves a solution that %s', async (_, body) => {
    expect(await stressed('Main.java', solution(body))).toMatchObject({ verdict: 'AC', runs: 40, warm: true });
  });

  test.each([
    [
      'WA',
      'PrintWriter out = new PrintWriter(System.out); try { out.println(sum); if (n > 6) System.exit(0); } finally { out.close(); }',
    ],
    [
      'WA',
      'System.out.println(sum); if (n > 6) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(0)));',
    ],
    ['RE', 'System.out.println(sum); if (n > 6) System.exit(3);'],
    ['TLE', 'System.out.println(sum); if (n > 6) new Thread(() -> { for (;;); }).start();'],
  ])('finds a solution that gets %s', async (verdict, ending) => {
    const options = { timeLimit: '200ms', timeScale: 1, shrinkFor: '1ms' };
    const record = await stressed('Main.java', solution(`read(System.in); ${ending}`), options);
    expect([record.verdict, record.counterexample.sizes.N > 6]).toEqual([verdict, true]);
  });

  test('finds a solution whose stack and heap together pass the memory limit', async () => {
    const body = `read(System.in); byte[][] kept = new byte[n > 6 ? 90 : 1][1 << 20];
      class Deep { int down(int left) { return left == 0 ? 0 : 1 + down(left - 1); } }
      System.out.println(sum + kept[0][0] + (n > 6 ? new Deep().down(1500000) - 1500000 : 0));`;
    const record = await stressed('Main.java', solution(body), { memoryLimit: '64MB', shrinkFor: '1ms' });
    expect(record.verdict).toBe('MLE');
  });

  test('gives way to cold runs for a generator whose hash sets come out in another order', async () => {
    const generator = fileWith(
      'Gen.java',
      `import java.util.*;
      public class Gen { public static void main(String[] seed) {
        Set<int[]> values = new HashSet<>();
        for (int value = Integer.parseInt(seed[0]) > 4 ? 9 : 1; value > 0; value--) values.add(new int[] {value});
        System.out.println(values.size());
        for (int[] value : values) System.out.print(value[0] + " ");
      } }`,
    );
    const programs = { generator, reference: arraySolution() };
    const failingInput = async (seed) =>
      (await stress(programs, arraySolution('sum += n > 1;'), { seed, shrinkFor: '1ms' })).counterexample.input;
    // The first input of a run is compared with a cold one in any case.
    expect(await failingInput('1')).toBe(await failingInput('5'));
  });
});
