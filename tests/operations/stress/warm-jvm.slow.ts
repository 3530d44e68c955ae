import { describe, expect, test } from 'vitest';
import { lacks } from '../../support/judge.ts';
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
    ['RE', 'System.out.println(sum); if (n > 6) System.exit(3);'],
    ['TLE', 'System.out.println(sum); if (n > 6) new Thread(() -> { for (;;); }).start();'],
  ])('finds a solution that gets %s', async (verdict, ending) => {
    const options = { timeLimit: '200ms', timeScale: 1, shrinkFor: '1ms' };
    const record = await stressed('Main.java', solution(`read(System.in); ${ending}`), options);
    expect([record.verdict, record.counterexample.sizes.N > 6]).toEqual([verdict, true]);
  });
});
