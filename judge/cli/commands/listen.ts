import { countOf } from '../../model/units.ts';
import type { Received } from '../../operations/receive-problem.ts';
import { safeLine } from '../../report/style.ts';
import { type ListenOptions, listen } from '../../service/listen.ts';
import { EXIT, type Invocation } from '../invocation.ts';

function describe({ isNew, samples, timeLimit, memoryLimit, inputFile, outputFile, interactive }: Received): string {
  if (!isNew) return 'is there already, and was left as it is';
  const files = [inputFile && `reads ${inputFile}`, outputFile && `writes ${outputFile}`];
  const facts = [countOf(samples, 'sample'), timeLimit, memoryLimit, ...files];
  return [...facts, interactive && "interactive, so grade can't judge it"].filter(Boolean).join(', ');
}

export default async function ({
  args: [folder = '.'],
  options,
  terminal,
}: Invocation<ListenOptions>): Promise<number> {
  const { style } = terminal;
  await listen(folder, options, {
    ready(url) {
      terminal.print(`Listening on ${url}. Click Competitive Companion's button on a problem or a contest.`);
      terminal.print(style.dim("Write a solution in a problem's folder, and run maxn grade on it. Ctrl-C ends this."));
      if (options.json) terminal.printJson({ format: 1, kind: 'listen', url });
    },
    received: (problem) => terminal.print(`${style.bold(safeLine(problem.folder))}  ${safeLine(describe(problem))}`),
    refused: (reason) => terminal.complain(reason),
  });
  return EXIT.ok;
}
