// Adds to a rejection what helps its reader: the crashing line, stderr, a hint. It changes no verdict and no time.
import { basename, dirname, isAbsolute, normalize } from 'node:path';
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

/** How runtimes name a file that they couldn't open. */
const UNOPENED_FILE = [
  /(?:No such file or directory|Permission denied): '(.+?)'/,
  /(?:ENOENT|EACCES): [a-z ]+, open '(.+?)'/,
  /FileNotFoundException: (.+?) \((?:No such|Permission)/,
  /(?:NoSuchFile|AccessDenied)Exception: (.+)/,
];
const READS_FILE =
  /\b(?:f?open|freopen|ifstream(?:\s+\w+)?|Open|ReadFile|read_to_string)\s*[({]\s*"([^"\n]+)"(?!\s*,\s*"[wa])/;
const WRITES_FILE = [
  /\b(?:f?open|freopen)\s*\(\s*["']([^"'\n]+)["']\s*,\s*["']w/,
  /\b(?:ofstream\s+\w+|File(?:Writer|OutputStream|::create)|PrintWriter|writeFileSync|os\.Create)\s*[({]\s*["']([^"'\n]+)/,
];
const COMMENTS_AND_LOCAL_BLOCKS = /(?<!:)\/\/.*|\/\*[\s\S]*?\*\/|^[ \t]*#\s*if(n?def)?\b[\s\S]*?#\s*endif|^[ \t]*#.*/gm;
const FORK_REFUSED = /\bv?fork\b|spawn\w* .*EPERM|multiprocessing|subprocess\.py|Cannot run program/i;

/** Their programs go on without a word when a file is missing, so the source has to tell. */
const SILENT_LANGUAGES = ['c', 'cpp', 'rust', 'go'];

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

function firstMatch(patterns: RegExp[], text: string): string | undefined {
  // A Windows path has its backslashes doubled, in source and in Python's messages.
  return patterns.map((pattern) => pattern.exec(text)?.[1]?.replaceAll('\\\\', '\\')).find(Boolean);
}

/** What to do about a file that stands for a stream. Undefined if nothing is wrong with it. */
function remedyFor(name: string | undefined, flag: string, given: string | undefined): string | undefined {
  if (name === undefined || name.startsWith('/dev/')) return undefined;
  if (isAbsolute(name)) return `make that ${basename(name)} and add ${shellCommand([flag, basename(name)])}`;
  return given !== undefined && normalize(given) === normalize(name) ? undefined : `add ${shellCommand([flag, name])}`;
}

function fileHint({ runner: { build }, options }: Contestant, stderr: string): string | undefined {
  const code = build.source.text.replace(COMMENTS_AND_LOCAL_BLOCKS, '');
  const written = firstMatch(WRITES_FILE, code);
  const opened = SILENT_LANGUAGES.includes(build.language.id)
    ? firstMatch([READS_FILE], code)
    : firstMatch(UNOPENED_FILE, stderr);
  const reading = remedyFor(opened === written ? undefined : opened, '--input-file', options.inputFile);
  const writing = remedyFor(written, '--output-file', options.outputFile);
  const shown = opened?.replace(build.folder, () => dirname(build.source.path));
  const hints = [
    reading && `it opens ${shown}, but the input is on stdin; ${reading} to supply it there too`,
    writing && `it writes to ${written}; ${writing} to take that as its output`,
  ];
  return hints.filter(Boolean).join('; and ') || undefined;
}

function hintFor(contestant: Contestant, verdict: Rejection['verdict'], stderr: string): string | undefined {
  if (verdict === 'PE') return undefined;
  if (FORK_REFUSED.test(stderr) && !contestant.options.allowFork) {
    return 'it starts other processes, which needs --allow-fork';
  }
  if (verdict === 'TLE' && contestant.runner.build.language.id === 'python') {
    return `PyPy is often several times faster: ${findOnPath('pypy3') ? 'try' : 'install pypy3, and try'} --lang pypy`;
  }
  // A C program whose input file is missing reads garbage, and may come to any verdict.
  const fileAdvice = fileHint(contestant, stderr);
  if (fileAdvice || verdict !== 'MLE' || contestant.runner.build.language.outOfMemory?.test(stderr)) return fileAdvice;
  return 'the stack counts as memory, so recursion without end looks like this too';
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
