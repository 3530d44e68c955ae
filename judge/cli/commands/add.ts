import { addAbortSignal } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { decodeText, readUserFile } from '../../files/read.ts';
import { MaxnError } from '../../model/errors.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import { addTest, type Sample } from '../../operations/add-test.ts';
import { safeLine } from '../../report/style.ts';
import { EXIT, type Invocation } from '../invocation.ts';

const SEPARATOR = /^===[ \t]*(?:\r?\n|$)/m;

async function pastedSample({ terminal, options }: Invocation): Promise<Sample> {
  if (process.stdin.isTTY) terminal.print('Paste the input, type a line of ===, paste the answer, and press Ctrl-D.');
  const { text } = await decodeText(await buffer(addAbortSignal(options.signal!, process.stdin)));
  // Text that is copied from a page may have no-break spaces.
  const [input = '', answer, ...more] = text.replaceAll('\u00a0', ' ').split(SEPARATOR);
  if (more.length > 0)
    throw new MaxnError('there are several lines of ===; give such a test as --input FILE --answer FILE');
  if (text.trim() === '') throw new MaxnError('nothing was given: stdin takes an input, a line of ===, and its answer');
  return { input, answer: answer?.trim() ? answer : undefined };
}

export default async function (invocation: Invocation<{ input?: string; answer?: string }>): Promise<number> {
  const { args, options, terminal } = invocation;
  const read = (what: string, path: string | undefined): Buffer | undefined =>
    path === undefined ? undefined : readUserFile(what, path, LARGEST_BYTES.testFile);
  const [input, answer] = [read('the input', options.input), read('the answer', options.answer)];
  const sample = input ? { input } : await pastedSample(invocation);
  const added = addTest(args[0] ?? '.', { ...sample, ...(answer && { answer }) });
  terminal.print(safeLine(`Wrote ${added.input}${added.answer ? ` and ${added.answer}` : ', with no answer'}`));
  if (options.json) terminal.printJson({ format: 1, kind: 'add', ...added });
  return EXIT.ok;
}
