// The service under a class's worth of submissions at once, on loopback.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { Verdict } from '../judge/model/verdict.ts';
import type { SubmissionReply, SubmissionSummary } from '../judge/service/api.ts';
import { env, MAXN, type Row, timed, WORK } from './harness.ts';

interface Entry {
  filename: string;
  source: string;
  verdict: Verdict;
}

interface Load {
  ms: number;
  right: number;
  /** How many submissions the server lists as done afterwards. */
  listed: number;
  latenciesMs: number[];
}

const PROBLEM = 'two-trucks';
const [SUBMISSIONS, CLIENTS, POLL_MS] = [300, 30, 250];
const SOLUTIONS: [string, Verdict][] = [
  ['accepted/lighter-truck.c', 'AC'],
  ['accepted/lighter-truck.c', 'AC'],
  ['wrong-answer/narrow-loads.c', 'WA'],
  ['wrong-answer/unsorted-turns.c', 'WA'],
];

/** No two are the same text, so every one is compiled. */
function entries(): Entry[] {
  return Array.from({ length: SUBMISSIONS }, (_, at) => {
    const [path, verdict] = SOLUTIONS[at % SOLUTIONS.length]!;
    const source = `${readFileSync(join(PACKAGE_ROOT, 'solutions', PROBLEM, path), 'utf8')}// ${at}\n`;
    return { filename: `${at}.c`, source, verdict };
  });
}

const children: ChildProcess[] = [];
process.on('exit', stopAll);

function stopAll(): void {
  for (const child of children.splice(0)) child.kill('SIGKILL');
}

async function start([command, ...words]: string[], ready = /./): Promise<{ child: ChildProcess; line: string }> {
  const child = spawn(command!, words, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  children.push(child);
  await once(child, 'spawn');
  for await (const line of createInterface(child.stdout)) if (ready.test(line)) return { child, line };
  throw new Error(`${command} ${words.join(' ')} did not start`);
}

async function startServer(name: string, ...words: string[]): Promise<string> {
  const { line } = await start([...MAXN, 'serve', '--port', '0', '--json', '--results', join(WORK, name), ...words]);
  return JSON.parse(line).url;
}

async function startRedis(): Promise<string> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  await start(
    ['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', WORK],
    /ready to accept/i,
  );
  return `redis://127.0.0.1:${port}`;
}

/** Each client submits its share at once, and then polls for the verdicts. */
async function load(url: string, all: Entry[], onDone: (count: number) => void = () => {}): Promise<Load> {
  const agent = new Agent({ keepAlive: true });
  const latenciesMs: number[] = [];
  const call = async <Reply>(path: string, body?: object): Promise<Reply> => {
    const startedMs = performance.now();
    const sent = request(`${url}/api/${path}`, { agent, method: body ? 'POST' : 'GET' }).end(JSON.stringify(body));
    const [response] = await once(sent, 'response');
    const reply = await json(response);
    if (response.statusCode >= 300) throw new Error(`${path}: ${JSON.stringify(reply)}`);
    latenciesMs.push(performance.now() - startedMs);
    return reply as Reply;
  };
  let [done, right] = [0, 0];
  const client = async (own: Entry[]): Promise<void> => {
    const ids: string[] = [];
    for (const { filename, source } of own)
      ids.push((await call<{ id: string }>('submissions', { problem: PROBLEM, filename, source })).id);
    for (let at = 0; at < ids.length; ) {
      const { status, result } = await call<SubmissionReply>(`submissions/${ids[at]}`);
      if (status !== 'done') await setTimeout(POLL_MS);
      else {
        if (result!.verdict === own[at++]!.verdict) right++;
        onDone(++done);
      }
    }
  };
  const startedMs = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, (_, own) => client(all.filter((_, at) => at % CLIENTS === own))));
  const ms = performance.now() - startedMs;

  const listed: SubmissionSummary[] = [];
  for (let before = ''; ; before = `?before=${listed.at(-1)!.id}`) {
    const { submissions } = await call<{ submissions: SubmissionSummary[] }>(`submissions${before}`);
    if (submissions.length === 0) break;
    listed.push(...submissions);
  }
  agent.destroy();
  return { ms, right, latenciesMs, listed: listed.filter(({ status }) => status === 'done').length };
}

function gradeMs(name: string, all: Entry[]): number {
  const folder = join(WORK, name);
  mkdirSync(folder);
  for (const { filename, source } of all) writeFileSync(join(folder, filename), source);
  return timed([...MAXN, 'grade', PROBLEM, folder, '--json'], 0, 1).ms;
}

function verdictRow(what: string, { right, listed }: Load): Row {
  const met = right === SUBMISSIONS && listed === SUBMISSIONS;
  return { what, measured: `${right} right, ${listed} stored`, target: `${SUBMISSIONS} of each`, met };
}

export async function serving(): Promise<Row[]> {
  const all = entries();
  gradeMs('warm-up', all.slice(0, 1));
  const beforeMs = gradeMs('before', all);
  const served = await load(await startServer('alone'), all);
  stopAll();
  const directMs = (beforeMs + gradeMs('after', all)) / 2;
  const sorted = served.latenciesMs.toSorted((a, b) => a - b);
  const [tailMs, share] = [sorted[Math.ceil(0.99 * sorted.length) - 1]!, directMs / served.ms];
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  return [
    verdictRow(`${SUBMISSIONS} submissions from ${CLIENTS} clients at once`, served),
    {
      what: "the API's 99th percentile meanwhile",
      measured: `${Math.round(tailMs)} ms (${sorted.length} requests, slowest ${Math.round(sorted.at(-1)!)} ms)`,
      target: '< 200 ms',
      met: tailMs < 200,
    },
    {
      what: 'their throughput, against maxn grade on a folder of the same files',
      measured: `${share.toFixed(2)}× (${seconds(served.ms)} against ${seconds(directMs)})`,
      target: '≥ 0.8×',
      met: share >= 0.8,
    },
  ];
}

export async function workers(): Promise<Row[]> {
  const queue = ['--queue', await startRedis()];
  const [{ child: doomed }] = [await start([...MAXN, 'worker', ...queue]), await start([...MAXN, 'worker', ...queue])];
  const loaded = await load(
    await startServer('queued', ...queue),
    entries(),
    (done) => done === SUBMISSIONS / 2 && doomed.kill('SIGKILL'),
  );
  stopAll();
  return [verdictRow('the same through Redis, with one of two workers killed halfway', loaded)];
}
