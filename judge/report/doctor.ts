import { clip } from '../model/text.ts';
import { formatBytes, MB } from '../model/units.ts';
import type { SandboxLevel } from '../model/verdict.ts';
import type { Checkup } from '../operations/doctor.ts';
import { table } from './layout.ts';
import { type Style, safeLine } from './style.ts';

const LEVEL_MEANINGS: Record<SandboxLevel, string> = {
  full: 'programs are measured, limited and isolated',
  limits: 'programs are measured and limited, but can read and change your files',
  none: 'programs are timed by the wall clock only, and can read and change your files',
};

export function checkupReport(style: Style, checkup: Checkup): string {
  const { sandbox, landlockVersion, shortfall, stackShortfall, folders, cacheLimitMB, config } = checkup;
  const level = (sandbox === 'full' ? style.green : style.yellow).bold(sandbox);
  const means = landlockVersion ? ` (Landlock version ${landlockVersion}, seccomp)` : '';
  const limit = cacheLimitMB % 1024 === 0 ? `${cacheLimitMB / 1024} GB` : formatBytes(cacheLimitMB * MB);
  const facts = [
    ['maxn', `${checkup.maxnVersion}, ${checkup.jobs} jobs at once`],
    ['sandbox', `${level}: ${LEVEL_MEANINGS[sandbox]}${means}`],
    ...(shortfall ? [['to raise it', safeLine(shortfall)]] : []),
    ...(stackShortfall ? [['stack', style.yellow(stackShortfall)]] : []),
    ['cache', `${safeLine(folders.cache)} (up to ${limit}; MAXN_CACHE_SIZE changes that)`],
    ['results', safeLine(folders.results)],
    ['config', safeLine(config.path) + (config.exists ? '' : ' (none yet)')],
  ];
  const colours = { ready: style.green, missing: style.dim, broken: style.red };
  const languages = checkup.languages.map(({ id, extensions, status, detail }) => [
    safeLine(id),
    colours[status](status),
    safeLine(extensions.join(' ')),
    safeLine(status === 'ready' ? clip(detail, 70) : detail),
  ]);
  return `${table(facts.map(([label, fact]) => [style.dim(label), fact!]))}\n\n${table(languages)}`;
}
