import { MaxnError } from '../../model/errors.ts';
import { countOf } from '../../model/units.ts';
import { type GenerateOptions, generateBytes } from '../../operations/generate.ts';
import { generateTests } from '../../operations/generate-tests.ts';
import { safe, safeLine } from '../../report/style.ts';
import { EXIT, type Invocation } from '../invocation.ts';
import { write } from '../terminal.ts';

export default async function ({
  args: [problem, generator],
  options,
  terminal,
}: Invocation<GenerateOptions & { count?: number; out?: string }>): Promise<number> {
  if (options.out !== undefined) {
    const inputs = await generateTests(problem!, options.out, { ...options, generator });
    terminal.print(`Wrote ${countOf(inputs.length, 'test')} with answers to ${safeLine(options.out)}`);
    if (options.json) terminal.printJson({ format: 1, kind: 'gen', inputs });
    return EXIT.ok;
  }
  if (options.count !== undefined) throw new MaxnError('--count needs --out, the folder to write the tests to');
  const { input, sizes } = await generateBytes(problem!, { ...options, generator });
  terminal.clearProgress();
  if (options.json) terminal.printJson({ format: 1, kind: 'gen', input: input.toString(), sizes });
  else await write(process.stdout, process.stdout.isTTY ? safe(input.toString()) : input);
  return EXIT.ok;
}
