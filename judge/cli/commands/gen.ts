import { type GenerateOptions, generate } from '../../jobs/generate.ts';
import { safe } from '../../report/style.ts';
import { EXIT, type Invocation } from '../invocation.ts';
import { write } from '../terminal.ts';

export default async function ({
  words: [problem, generator],
  options,
  terminal,
}: Invocation<GenerateOptions>): Promise<number> {
  const made = await generate(problem!, { ...options, generator });
  terminal.clearProgress();
  if (options.json) terminal.printJson({ format: 1, kind: 'gen', ...made });
  else await write(process.stdout, process.stdout.isTTY ? safe(made.input) : made.input);
  return EXIT.well;
}
