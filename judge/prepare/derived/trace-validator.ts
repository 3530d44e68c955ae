// From a problem's testlib validator to a model of its input.
import { asset } from '../../files/places.ts';
import { decodeText, readUserFile } from '../../files/read.ts';
import { isKeptTest } from '../../formats/regressions.ts';
import { textModel } from '../../input/text/model.ts';
import { guessesIn } from '../../input/traced/guesses.ts';
import { type Learned, learn } from '../../input/traced/learn/learn.ts';
import { Untraceable } from '../../input/traced/learn/learning.ts';
import { tracedModel } from '../../input/traced/model.ts';
import type { StartTracer } from '../../input/traced/trace.ts';
import { INCLUDES_TESTLIB } from '../../languages/builtin/own-testlib.ts';
import { CompileError } from '../../languages/language.ts';
import { languageNamed } from '../../languages/source.ts';
import { causeOf, MaxnError } from '../../model/errors.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import { KB, MB } from '../../model/units.ts';
import type { Problem, Validator } from '../../problem/problem.ts';
import { batched } from '../batched.ts';
import type { HelperProgram } from '../helper-program.ts';
import type { InputMaker } from '../inputs.ts';
import { lazily } from '../lazily.ts';
import { type PlannedTest, planTests } from '../plan.ts';
import type { OpenedModel } from '../prepared-problem.ts';
import type { ProblemPrograms } from '../programs.ts';
import { keyOfTests } from '../stored-test.ts';

const TRACER = { header: asset('tracer/maxn-tracer.h'), source: asset('tracer/tracer.cpp') };
const TRACER_MS = 5000;

/** Small inputs teach most for their time. Where all are large, a few of those serve. */
const EXAMPLES = { most: 60, bytes: 16 * KB, leastCount: 3, largeBytes: MB / 2 };

async function testlibValidatorOf({ validators }: Problem): Promise<(Validator & { source: string }) | undefined> {
  for (const validator of validators.filter(({ path }) => /\.(cpp|cc|cxx|c\+\+)$/i.test(path))) {
    const { text } = await decodeText(readUserFile('the validator', validator.path, LARGEST_BYTES.source));
    if (INCLUDES_TESTLIB.test(text)) return { ...validator, source: text };
  }
  return undefined;
}

/** Kept counterexamples differ from user to user, and would make the derived tests differ too. */
function exampleTestsOf(problem: Problem): PlannedTest[] {
  const own = planTests(problem.lacksReference ?? problem).filter(({ name }) => !isKeptTest(problem, name));
  const isPrinted = (test: PlannedTest): boolean => 'args' in test && test.args !== undefined;
  const chosen = own.every(isPrinted) ? own.slice(0, EXAMPLES.leastCount) : own.filter((test) => !isPrinted(test));
  const stride = Math.ceil(chosen.length / EXAMPLES.most);
  return chosen.filter((_, at) => at < EXAMPLES.leastCount || at % stride === 0);
}

async function examplesOf(programs: ProblemPrograms, inputs: InputMaker, tests: PlannedTest[]): Promise<string[]> {
  const isHuge = (test: PlannedTest): boolean =>
    !('recipe' in test || test.args) && programs.testFile(test.input, test.cleaning).length > EXAMPLES.largeBytes;
  const made = await Promise.allSettled(tests.filter((test) => !isHuge(test)).map((test) => inputs.ofTest(test)));
  const valid = made.flatMap((one) => (one.status === 'fulfilled' ? [one.value.input] : []));
  const texts = [...new Set(valid.filter(({ length }) => length <= EXAMPLES.largeBytes).map(String))];
  const small = texts.filter(({ length }) => length <= EXAMPLES.bytes);
  if (small.length >= EXAMPLES.leastCount) return small;
  return texts.sort((a, b) => a.length - b.length).slice(0, EXAMPLES.leastCount);
}

/** Whatever goes wrong in learning, the problem keeps its own tests. An error of the machine is thrown on. */
function whyUntraced(error: unknown): string {
  if (error instanceof Untraceable) return `the validator ${error.message}`;
  if (!(error instanceof MaxnError)) return `reading the validator failed (${causeOf(error)})`;
  if (!(error.cause instanceof CompileError)) throw error;
  return error.cause.isFinal
    ? 'the validator takes too long to build'
    : "the validator uses more of testlib than maxn can follow, or doesn't build";
}

/** Throws MaxnError only for an error of the machine, or if the operation is stopped. */
export async function traceValidator(
  programs: ProblemPrograms,
  inputs: () => Promise<InputMaker>,
): Promise<OpenedModel> {
  const { problem, runtime } = programs;
  const validator = await testlibValidatorOf(problem);
  if (!validator) return { model: textModel };
  const { path, source, guesses } = validator;
  const tracer = lazily(async (): Promise<HelperProgram> => {
    const program = await programs.program('validator', path, { testlib: TRACER });
    return program.within({ ...programs.limits, timeMs: TRACER_MS * runtime.timeScale });
  });
  const args = problem.newTestRules?.validatorArgs?.[path];
  const runWarm = batched(async (inputs: Buffer[]) => (await tracer()).outputsWarm(inputs, args));
  const start: StartTracer = async (stdin, isSmall) =>
    (isSmall && (await runWarm(stdin))) || (await tracer()).outputOn(stdin, args);

  const tests = exampleTestsOf(problem);
  const learnOrExplain = async (): Promise<Learned | string> => {
    runtime.emit({ type: 'progress', subject: problem.id, activity: 'reading the validator' });
    try {
      const [examples] = await Promise.all([inputs().then((maker) => examplesOf(programs, maker, tests)), tracer()]);
      return await learn(start, examples, guesses ? guessesIn(source, guesses) : { names: [] });
    } catch (error) {
      return whyUntraced(error);
    }
  };
  // A grammar holds the addresses of the validator's reads, which depend on the compiler.
  const compiler = await runtime.builder.toolchainOf(languageNamed(runtime.languages, 'cpp'));
  const key = [
    keyOfTests(runtime, { ...problem, groups: [], references: [], secrets: [] }),
    tests,
    compiler,
    runtime.timeScale,
  ];
  const { value, dependencies } = await runtime.cache.obtain('grammar', key, async () => ({
    value: await learnOrExplain(),
    dependencies: programs.filesRead,
  }));
  programs.noteAll(dependencies);
  return typeof value === 'string' ? { model: textModel, whyUntraced: value } : { model: tracedModel(start, value) };
}
