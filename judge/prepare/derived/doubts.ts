// A statement can promise more than its validator checks, and a reference that has met only small inputs can be wrong
// on large ones. So before a failure on a derived input stands, the input and its answer are put to these checks.
import { basename } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import type { Failure } from '../../languages/diagnose.ts';
import { MaxnError } from '../../model/errors.ts';
import { formatMs } from '../../model/units.ts';
import type { AnswerMaker, Reference } from '../answers.ts';
import { CodeError } from '../errors.ts';
import type { ProblemPrograms } from '../programs.ts';
import type { Case, Test } from '../test.ts';

interface Question {
  programs: ProblemPrograms;
  answers: AnswerMaker;
  /** Undefined for a module. */
  reference: Reference | undefined;
  failed: Case;
  verdict: Failure['verdict'];
  ownTests(): Promise<Test[]>;
}

const MOST_OTHER_REFERENCES = 3;

/** A right solution may well be this many times slower than the reference. */
const TIME_MARGIN = 2;

const LARGEST_INT32 = 2 ** 31 - 1;

/** These sources have wide integers whether or not the problem needs them. */
const ALWAYS_WIDE = { languages: ['python', 'pypy', 'javascript', 'typescript'], source: /^\s*#\s*define\s+int\s/m };

function passes32Bits(text: Buffer): boolean {
  for (const [digits] of text.toString('latin1').matchAll(/(?<![\d.])\d{10,20}(?![\d.])/g))
    if (Number(digits) > LARGEST_INT32) return true;
  return false;
}

async function byChecker({ programs, answers, failed, verdict }: Question): Promise<string | undefined> {
  if (verdict === 'JE') return 'the checker fails';
  const refusal = programs.problem.checker && (await answers.disagreement(failed, failed.answer));
  return refusal && "the checker refuses the reference's answer";
}

async function byTime({ answers, failed, verdict }: Question): Promise<string | undefined> {
  if (verdict !== 'TLE') return undefined;
  const [usedMs, { timeMs }] = [await answers.timeOfReference(failed), await answers.referenceLimits()];
  return usedMs * TIME_MARGIN > timeMs
    ? `the reference itself takes ${formatMs(usedMs)} of ${formatMs(timeMs)}`
    : undefined;
}

async function byWidth({ reference, failed, verdict, ownTests }: Question): Promise<string | undefined> {
  const build = reference?.program.runner.build;
  const isAlwaysWide =
    !build || ALWAYS_WIDE.languages.includes(build.language.id) || ALWAYS_WIDE.source.test(build.source.text);
  if (verdict !== 'WA' || !isAlwaysWide || !passes32Bits(failed.answer) || passes32Bits(failed.input)) return undefined;
  if ((await ownTests()).some((test) => passes32Bits(bytesOf(test.answer())))) return undefined;
  return "the answer passes 32 bits, and nothing shows that the problem's answers may";
}

/** A reference that never met an edge case, such as a graph of one vertex, may end without printing. */
async function bySilence({ failed, verdict, ownTests }: Question): Promise<string | undefined> {
  const isBlank = (text: Buffer): boolean => !/\S/.test(text.toString('latin1'));
  if (verdict !== 'WA' || !isBlank(failed.answer)) return undefined;
  if ((await ownTests()).some((test) => isBlank(bytesOf(test.answer())))) return undefined;
  return "the reference prints nothing, as it does on none of the problem's own tests";
}

async function bySanitizers({ programs, reference, failed }: Question): Promise<string | undefined> {
  if (!reference?.program.runner.build.language.canSanitize) return undefined;
  // Many machines lack the sanitizers' libraries.
  const checked = await programs.program('reference', reference.path, { sanitize: 'all' }).catch(() => undefined);
  try {
    await checked?.run(failed.input);
    return undefined;
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    return `under the sanitizers, the reference ${error.message}`;
  }
}

async function byOtherReferences({
  programs,
  answers,
  reference,
  failed,
  verdict,
}: Question): Promise<string | undefined> {
  const { references, slowReferences = [] } = programs.problem;
  const first = reference?.path ?? references[0]!;
  for (const path of references.filter((other) => other !== first).slice(0, MOST_OTHER_REFERENCES)) {
    try {
      const program = await programs.program('reference', path);
      const output = await program.within(programs.limitsAsSolution(program.runner.build.language)).run(failed.input);
      if (await answers.disagreement(failed, output)) return `${basename(first)} and ${basename(path)} disagree`;
    } catch (error) {
      if (!(error instanceof CodeError || error instanceof MaxnError)) throw error;
      const counts =
        error instanceof CodeError && !slowReferences.includes(path) && [verdict, 'RE'].includes(error.verdict!);
      if (counts) return `${basename(path)} ${error.message}`;
    }
  }
  return undefined;
}

/** The quickest come first. */
const CHECKS = [byChecker, byTime, byWidth, bySilence, byOtherReferences, bySanitizers];

/** Why a failure doesn't stand, if it doesn't. */
export async function doubtAbout(
  question: Omit<Question, 'reference' | 'failed'>,
  test: Test,
): Promise<string | undefined> {
  const { programs, answers } = question;
  // A declaration is its setter's own word on what is valid.
  if (test.isUnchecked || programs.problem.declaration) return undefined;
  programs.runtime.emit({ type: 'progress', subject: programs.problem.id, activity: 'checking the reference' });
  const failed = { input: bytesOf(test.input()), answer: bytesOf(test.answer()), sizes: test.sizes };
  const reference = await answers.referenceProgram();
  for (const check of CHECKS) {
    const doubt = await check({ ...question, reference, failed });
    if (doubt) return doubt;
  }
  return undefined;
}
