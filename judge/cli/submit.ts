import { MaxnError } from '../model/errors.ts';
import type { GradeRecord } from '../model/records.ts';
import { gradeOnServer, type RemoteOptions } from '../service/client.ts';

/** All the other flags would ask something of grading that is the server's to decide. */
const UNDERSTOOD = ['server', 'token', 'language', 'results', 'json', 'shrink', 'signal', 'onEvent'];
const REPORTS = ['html', 'junit', 'markdown', 'csv'];

export function submit(problem: string, paths: string[], options: RemoteOptions): Promise<GradeRecord> {
  for (const [name, value] of Object.entries(options)) {
    const isMet = (name === 'sandbox' && value === 'required') || (name === 'derived' && value === true);
    if (value === undefined || isMet || UNDERSTOOD.includes(name) || REPORTS.includes(name)) continue;
    const flag = ['sandbox', 'derived'].includes(name)
      ? `no-${name}`
      : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new MaxnError(`--${flag} can't be given with --server, which grades by its own settings`);
  }
  return gradeOnServer(problem, paths, options);
}
