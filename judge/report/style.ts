import { Chalk, type ChalkInstance } from 'chalk';
import type { Verdict } from '../model/verdict.ts';

export type Style = ChalkInstance;

/** Control characters, and the marks that reorder or hide text. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

export function styleFor(colour: boolean): Style {
  return new Chalk({ level: colour ? 1 : 0 });
}

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0)!.toString(16).toUpperCase();
  return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code}`;
}

/** Text from a user or a program, made unable to drive a terminal. */
export function safe(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, escapeCharacter);
}

export function safeLine(text: string): string {
  return safe(text).replace(/[\n\t]/g, escapeCharacter);
}

export function badge(style: Style, verdict: Verdict): string {
  const colours: Partial<Record<Verdict, Style>> = {
    AC: style.green,
    TLE: style.yellow,
    MLE: style.yellow,
    JE: style.magenta,
  };
  return (colours[verdict] ?? style.red).bold(verdict.padEnd(3));
}
