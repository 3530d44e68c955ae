// HTML and XML from templates in which every value is text, unless it came from such a template itself.
import { safe } from '../style.ts';

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** Null, undefined and false stand for nothing. */
export type Content = Markup | string | number | null | undefined | false | Content[];

/** Spells out what is hidden, what XML forbids and what UTF-8 can't encode. */
export function printable(text: string): string {
  return safe(text).replace(/[\p{Cs}\ufffe\uffff]/gu, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`);
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === null || content === undefined || content === false) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, at) => part.replace(/\n +/g, '\n') + sourceOf(values[at])).join(''));
}
