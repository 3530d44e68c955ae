// A solution made ready to be judged on a problem.
import { resolve } from 'node:path';
import { isInside, realPathOf } from '../files/places.ts';
import { diagnose } from '../languages/diagnose.ts';
import { type Build, CompileError, type Language, type Sanitize } from '../languages/language.ts';
import { Runner, type RunnerOptions } from '../languages/runner.ts';
import type { Runtime } from '../languages/runtime.ts';
import {
  languageNamed,
  readSolution,
  type Solution,
  type SourceOptions,
  usersIncludeFolders,
} from '../languages/source.ts';
import { MaxnError } from '../model/errors.ts';
import { allowance, DEFAULT_LIMITS, type Limits, withAllowance } from '../model/limits.ts';
import type { BuildInfo } from '../model/records.ts';
import { clip } from '../model/text.ts';
import { formatBytes } from '../model/units.ts';
import { answerFilesOf, limitsFor, type Problem, type SolutionRules } from '../problem/problem.ts';
import { NO_BYTES } from '../sandbox/launcher.ts';
import type { PreparedProblem } from './prepared-problem.ts';

export interface SolutionFile extends Solution {
  /** As the user gave it, and as results show it. */
  path: string;
  /** The user has not named its language, so that is a guess from its name. */
  isGuessed?: boolean;
}

/** How the user wants solutions to be run. */
export interface RunSettings extends RunnerOptions {
  /** These replace the problem's. */
  limits?: Partial<Limits>;
  sanitize?: boolean;
}

export interface BuiltSolution {
  path: string;
  runner: Runner;
  /** What `runner` was made with, for a run that needs another. */
  secrets: string[];
  options: RunnerOptions;
}

const NO_PROBLEM = { limits: DEFAULT_LIMITS, allowances: true, languageLimits: {} };

/** Their checks take time, and they keep freed memory back to see it used again. */
const FOR_SANITIZERS = allowance(4, 1000, 3, 512);

/** PyPy can't load these from CPython's packages. */
const NEEDS_CPYTHON = /^\s*(import|from)\s.*\b(numpy|scipy|numba|sympy|networkx|sortedcontainers)\b/m;

export async function isInstalled({ builder, languages }: Runtime, id: string): Promise<boolean> {
  const [{ status }] = await Promise.allSettled([builder.toolchainOf(languageNamed(languages, id))]);
  return status === 'fulfilled';
}

export function limitsOf(
  { timeScale }: Runtime,
  prepared: PreparedProblem | undefined,
  language: Language,
  settings: RunSettings,
): Limits {
  const limits = limitsFor(
    prepared ? { ...prepared.problem, limits: prepared.limits } : NO_PROBLEM,
    language,
    settings.limits,
  );
  const allowed = settings.sanitize && language.canSanitize ? withAllowance(limits, FOR_SANITIZERS) : limits;
  return { ...allowed, timeMs: Math.ceil(allowed.timeMs * timeScale) };
}

/** A solution that lies inside the problem's folder may read its neighbours, but not the answers among them. */
function secretsOf({ secrets }: Runtime, problem: Problem | undefined, { source }: Solution): string[] {
  if (!problem) return secrets;
  const isNeighbour = isInside(source.root, realPathOf(problem.folder) ?? problem.folder);
  const outside = (path: string): boolean => !isInside(path, problem.folder);
  return [...secrets, problem.folder, ...answerFilesOf(problem).filter((path) => isNeighbour || outside(path))];
}

function buildFor(
  runtime: Runtime,
  problem: Problem | undefined,
  solution: Solution,
  sanitize?: Sanitize,
): Promise<Build> {
  const { compileLimits } = problem ?? {};
  return runtime.builder.build(solution, secretsOf(runtime, problem, solution), { compileLimits, sanitize });
}

/** A Python solution as one for PyPy, with a note that says why. Undefined if it can't be run there. */
export async function inPyPy(
  runtime: Runtime,
  problem: Problem | undefined,
  solution: SolutionFile,
  why: string,
): Promise<SolutionFile | undefined> {
  const { language, source } = solution;
  if (language.id !== 'python' || NEEDS_CPYTHON.test(source.text)) return undefined;
  const notes = [...source.notes, `run in PyPy, ${why}; --lang python chooses CPython`];
  const changed = { ...solution, language: languageNamed(runtime.languages, 'pypy'), source: { ...source, notes } };
  // PyPy may be missing, or too old for the source's syntax.
  const [{ status }] = await Promise.allSettled([buildFor(runtime, problem, changed)]);
  return status === 'fulfilled' ? changed : undefined;
}

/** The solution as the problem's own judge would take it. It is for one whose language the user has not named. */
export async function inPreferredLanguage(
  runtime: Runtime,
  problem: Problem | undefined,
  solution: SolutionFile,
): Promise<SolutionFile> {
  const preferred = problem?.solutionRules.prefersPyPy && (await inPyPy(runtime, problem, solution, 'as on Kattis'));
  return preferred || { ...solution, isGuessed: true };
}

/** One of the problem's own solutions is read as the problem says. Throws MaxnError. */
export async function readKnownSolution(
  runtime: Runtime,
  problem: Problem | undefined,
  path: string,
  options: SourceOptions = {},
): Promise<SolutionFile> {
  const solution = {
    ...(await readSolution(runtime.languages, path, options, problem?.buildSettings[resolve(path)])),
    path,
  };
  return options.language === undefined ? inPreferredLanguage(runtime, problem, solution) : solution;
}

/** A solution that the user named as a file, and so may use the headers that they have set up. */
export async function readSolutionFor(
  runtime: Runtime,
  problem: Problem | undefined,
  path: string,
  options: SourceOptions,
): Promise<SolutionFile> {
  const solution = await readKnownSolution(runtime, problem, path, options);
  const { source, language } = solution;
  const added = usersIncludeFolders(language);
  if (added.length === 0) return solution;
  const includeFolders = [...(source.extras?.includeFolders ?? []), ...added];
  return { ...solution, source: { ...source, extras: { ...source.extras, includeFolders } } };
}

/** Throws MaxnError if even a program that does nothing fails in this language, since no solution can be judged then. */
export async function checkToolchain(runtime: Runtime, language: Language): Promise<void> {
  const broken = (how: string, messages: string): MaxnError =>
    new MaxnError(
      `the ${language.name} toolchain can't ${how} even an empty program here: ${clip(messages.trim(), 500)}`,
    );
  const build = await runtime.builder.buildEmptyProgram(language).catch((error) => {
    throw error instanceof CompileError ? broken('build', error.message) : error;
  });
  if (!build) return;
  const runner = new Runner(build, limitsOf(runtime, undefined, language, {}), runtime.cache.scratch, runtime.secrets);
  const outcome = await runtime.sandbox.run(runner.program, NO_BYTES);
  const failure = diagnose(outcome, runner);
  if (failure?.verdict === 'RE') throw broken('run', `${failure.details.reason}\n${outcome.stderr}`);
}

/** Throws CompileError for a solution that the problem's own judge would turn away. */
function checkRules({ languages, sourceBytes }: SolutionRules, { language, source }: Solution): void {
  const id = source.extras?.scriptFiles ? 'bash' : language.id.replace(/^pypy$/, 'python');
  if (languages && !languages.includes(id)) throw new CompileError(`The problem takes only ${languages.join(', ')}.`);
  const bytes = Buffer.byteLength(source.text);
  if (sourceBytes !== undefined && bytes > sourceBytes)
    throw new CompileError(`The source is ${formatBytes(bytes)}; the problem's limit is ${formatBytes(sourceBytes)}.`);
}

/** Throws CompileError, or MaxnError for an error of the toolchain or the machine. */
export async function buildSolution(
  runtime: Runtime,
  prepared: PreparedProblem | undefined,
  solution: SolutionFile,
  settings: RunSettings,
): Promise<BuiltSolution> {
  const rules = prepared?.problem.solutionRules ?? {};
  checkRules(rules, solution);
  const secrets = secretsOf(runtime, prepared?.problem, solution);
  const build = await buildFor(runtime, prepared?.problem, solution, settings.sanitize ? 'all' : undefined).catch(
    async (error) => {
      if (error instanceof CompileError) await checkToolchain(runtime, solution.language);
      throw error;
    },
  );
  const options = {
    inputFile: settings.inputFile ?? rules.streams?.inputFile,
    outputFile: settings.outputFile ?? rules.streams?.outputFile,
    outputCountsStderr: rules.outputCountsStderr,
    // A package's shell submission can't do without other processes.
    allowFork: settings.allowFork || solution.source.extras?.scriptFiles !== undefined,
  };
  const limits = limitsOf(runtime, prepared, solution.language, settings);
  return {
    path: solution.path,
    runner: new Runner(build, limits, runtime.cache.scratch, secrets, options),
    secrets,
    options,
  };
}

/** How a solution that could not be built or judged shows in its result. Anything unforeseen is thrown on. */
export function verdictOfError(error: unknown): { verdict: 'CE' | 'JE'; message: string } {
  if (error instanceof CompileError) return { verdict: 'CE', message: error.message };
  if (error instanceof MaxnError) return { verdict: 'JE', message: error.message };
  throw error;
}

function sanitizerNotes({ sanitize, language }: Build): string[] {
  if (!sanitize) return [];
  if (language.canSanitize)
    return ['built with sanitizers, under wider limits; its time and memory are not those of a judge'];
  return language.id === 'rust' ? ['built with overflow checks'] : [`--sanitize changes nothing for ${language.name}`];
}

export function describeBuild(build: Build): BuildInfo {
  const { command, toolchain, notes = [], source, sourceHash } = build;
  return {
    command,
    toolchain: toolchain.version,
    notes: [...source.notes, ...notes, ...sanitizerNotes(build)],
    sourceHash,
  };
}
