// Gives a problem from the Competitive Companion extension a folder of its own.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS_FILE } from '../formats/detect.ts';
import type { CompanionProblem } from '../formats/plain/companion.ts';
import { type Settings, settingsText } from '../formats/plain/settings.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import { writeSample } from './add-test.ts';

export interface Received extends Settings {
  folder: string;
  samples: number;
  /** False if the folder had this problem already, and was left as it was. */
  isNew: boolean;
}

const LONGEST_NAME = 60;

/** Letters and digits of any script, with dashes between. So it is never a path, a flag or a hidden name. */
function folderNameOf(name: string): string {
  const words = name.normalize('NFC').match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['problem'];
  return [...words.join('-')].slice(0, LONGEST_NAME).join('').replace(/-$/, '');
}

function fileNameOf(stream: CompanionProblem['input']): string | undefined {
  const name = stream?.type === 'file' ? stream.fileName : undefined;
  return name && /^\w[\w.-]{0,99}$/.test(name) ? name : undefined;
}

function settingsOf({ name, url, timeLimit, memoryLimit, interactive, input, output }: CompanionProblem): Settings {
  return {
    name,
    url: url ?? undefined,
    timeLimit: timeLimit ? `${Math.ceil(timeLimit)}ms` : undefined,
    memoryLimit: memoryLimit ? `${Math.ceil(memoryLimit)}MB` : undefined,
    // A contest's page gives one limit for every language.
    allowances: false,
    interactive: interactive || undefined,
    inputFile: fileNameOf(input),
    outputFile: fileNameOf(output),
  };
}

/** The user may have changed its limits since, so only its name and address are compared. */
function holds(folder: string, { name, url }: Settings): boolean {
  try {
    const kept: Settings = JSON.parse(readFileSync(join(folder, SETTINGS_FILE), 'utf8'));
    return kept.name === name && kept.url === url;
  } catch {
    return false;
  }
}

/** Throws MaxnError if it can't be written. */
export function receiveProblem(root: string, problem: CompanionProblem): Received {
  const settings = settingsOf(problem);
  const received = { ...settings, samples: problem.tests.length };
  const first = join(root, folderNameOf(problem.name));
  let folder = first;
  for (let copy = 2; lstatSync(folder, { throwIfNoEntry: false }); folder = `${first}-${copy++}`)
    if (holds(folder, settings)) return { ...received, folder, isNew: false };
  try {
    mkdirSync(folder);
    for (const { input, output } of problem.tests)
      writeSample(folder, 'sample', { input, answer: output.trim() === '' ? undefined : output });
    // This comes last, so that a folder that was left unfinished isn't taken for the problem's.
    writeFileSync(join(folder, SETTINGS_FILE), settingsText(settings));
  } catch (error) {
    throw new MaxnError(`can't write ${folder}: ${causeOf(error)}`);
  }
  return { ...received, folder, isNew: true };
}
