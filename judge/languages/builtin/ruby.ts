import { join } from 'node:path';
import { allowance } from '../../model/limits.ts';
import { MB } from '../../model/units.ts';
import type { Language } from '../language.ts';
import { askTool, findTool, foldersAround } from '../toolchain.ts';
import { describeCrash } from './crash.ts';

const STAGED = 'maxn-main.rb';

/** The usual stack ends recursion at about 10,000 calls. Only the part that is used counts as memory. */
const ENV = { RUBY_THREAD_VM_STACK_SIZE: String(256 * MB) };

const CAUSE = /^\S.*?:\d+:in [`'].*?': (.+)/m;
const OWN_LINE = /maxn-main\.rb:(\d+)/;

export const ruby: Language = {
  id: 'ruby',
  name: 'Ruby',
  extensions: ['.rb'],
  allowance: allowance(2, 1000, 1, 512),
  flags: [],
  emptyProgram: '\n',
  outOfMemory: /NoMemoryError|failed to allocate memory/,
  deadThread: /terminated with exception \(report_on_exception/,
  async locate() {
    const found = findTool(['ruby'], 'Ruby, for example with "apt install ruby"');
    const answer = await askTool(found, '--disable-gems', '-rrbconfig', '-e', 'puts RbConfig.ruby, RUBY_DESCRIPTION');
    const [executable = '', version = ''] = answer.split('\n');
    return { executable, version, folders: foldersAround(executable), env: ENV };
  },
  async build({ toolchain, flags, stage, compile }) {
    await compile([toolchain.executable, '--disable-gems', '-W0', '-c', stage(STAGED)]);
    return { entry: STAGED, command: ['ruby', ...flags].join(' ') };
  },
  launch: ({ toolchain, language, folder, entry }) => [toolchain.executable, ...language.flags, join(folder, entry)],
  findCrash: (stderr, build) => (OWN_LINE.test(stderr) ? describeCrash(stderr, build, CAUSE, OWN_LINE) : undefined),
};
