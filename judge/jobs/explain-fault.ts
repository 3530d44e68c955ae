// Adds to a rejection what helps its reader: the crashing line, stderr, a hint. It changes no verdict and no time.
import { basename } from 'node:path';
import type { Content } from '../files/content.ts';
import { findOnPath } from '../files/places.ts';
import { type Rejection, stderrOf } from '../languages/diagnose.ts';
import { CompileError } from '../languages/language.ts';
import { Runner } from '../languages/runner.ts';
import { MaxnError } from '../model/errors.ts';
import type { Fault } from '../model/records.ts';
import { clip, shellCommand } from '../model/text.ts';
import { type Outcome, release } from '../sandbox/launcher.ts';
import type { Contestant } from './contestant.ts';
import type { Job } from './job.ts';

const MISSING_FILE = [
  /No such file or directory: '(.+?)'/,
  /ENOENT: no such file or directory, open '(.+?)'/,
  /FileNotFoundException: (.+?) \(No such/,
  /NoSuchFileException: (.+)/,
];
const OPENS_FILE =
  /\b(?:f?open|freopen|ifstream(?:\s+\w+)?|Open|read_to_string|File(?:Reader|InputStream)?)\s*[({]\s*["']([^"'\n]+)["'](?!\s*,\s*["'][wa])/;
const WRITES_FILE =
  /\b(?:(?:f?open|freopen)\s*\(\s*["']([^"'\n]+)["']\s*,\s*["']w|ofstream\s+\w+\s*[({]\s*"([^"\n]+)")/;
const COMMENTS_AND_LOCAL_BLOCKS = /\/\/.*|\/\*[\s\S]*?\*\/|^\s*#\s*if(n?def)?\b[\s\S]*?#\s*endif|^\s*#.*/gm;
const FORK_REFUSED = /fork|spawn\w* .*EPERM|multiprocessing|subprocess\.py/i;

async function findCrashWithSanitizers(
  job: Job,
  { runner, secrets, options }: Contestant,
  input: Content,
): Promise<string | undefined> {
  try {
    const build = await job.builder.build(runner.build, secrets, true);
    const limits = { ...runner.limits, timeMs: 5000 * job.timeScale, memoryMB: 2 * runner.limits.memoryMB + 256 };
    const checked = new Runner(build, limits, job.cache.scratch, secrets, options);
    // With the usual stack, endless recursion overflows it before it reaches the memory limit.
    const changes = { limits: { ...checked.program.limits, stackKiB: runner.program.limits.stackKiB } };
    const outcome = await job.sandbox.shared((slot) => checked.start(slot, input, changes).outcome);
    release(outcome);
    return await build.language.findCrash?.(outcome.stderr.toString(), build);
  } catch (error) {
    // Many machines lack the sanitizers' libraries.
    if (error instanceof CompileError || error instanceof MaxnError) return undefined;
    throw error;
  }
}

function fileHint({ runner, options }: Contestant, stderr: string): string | undefined {
  const code = runner.build.source.text.replace(COMMENTS_AND_LOCAL_BLOCKS, '');
  const missing = MISSING_FILE.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean);
  // These runtimes name the missing file themselves, so their source needs no guessing at.
  const staysSilent = ['c', 'cpp', 'rust', 'go'].includes(runner.build.language.id);
  const read = missing ?? (staysSilent ? OPENS_FILE.exec(code)?.[1] : undefined);
  if (read && !read.startsWith('/dev/') && options.inputFile === undefined) {
    const remedy = read.startsWith('/') ? `make that ${basename(read)} and add` : 'add';
    const flag = shellCommand(['--input-file', read.startsWith('/') ? basename(read) : read]);
    return `it opens ${read}, but the input is on stdin; ${remedy} ${flag} to supply it there too`;
  }
  const written = WRITES_FILE.exec(code)?.slice(1).find(Boolean);
  if (!written || written.startsWith('/') || options.outputFile !== undefined) return undefined;
  return `it writes to ${written}; add ${shellCommand(['--output-file', written])} to take that as its output`;
}

function hintFor(contestant: Contestant, verdict: Rejection['verdict'], stderr: string): string | undefined {
  if (verdict === 'TLE' && contestant.runner.build.language.id === 'python') {
    return `PyPy is often several times faster: ${findOnPath('pypy3') ? 'try' : 'install pypy3, and try'} --lang pypy`;
  }
  if (verdict !== 'RE' && verdict !== 'WA') return undefined;
  if (FORK_REFUSED.test(stderr) && !contestant.options.allowFork)
    return 'it starts other processes, which needs --allow-fork';
  return fileHint(contestant, stderr);
}

export async function explainFault(
  job: Job,
  contestant: Contestant,
  { verdict, fault }: Rejection,
  outcome: Outcome,
  input: Content,
): Promise<Fault> {
  const { runner } = contestant;
  const { build } = runner;
  const stderr = outcome.stderr.toString();
  let crash: string | undefined;
  if (verdict === 'RE' && build.language.canSanitize) crash = await findCrashWithSanitizers(job, contestant, input);
  // An exception in a second thread leaves the exit status at 0, and so shows as a wrong answer.
  else if (verdict === 'RE' || verdict === 'WA') crash = await build.language.findCrash?.(stderr, build);
  return {
    ...fault,
    crash: crash && (crash.length > 400 ? `${clip(crash, 300)}${crash.slice(-80)}` : crash),
    stderr: stderrOf(outcome, runner) || undefined,
    hint: hintFor(contestant, verdict, stderr),
  };
}
