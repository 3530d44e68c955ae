import { ApiError, isError } from '../client.ts';
import { type Child, h } from '../dom.ts';
import { words } from '../words/locale.ts';
import { visible } from './exhibit.ts';

/** A sentence of the judge's, translated if it is a usual one. */
export function saying(text: string): Child {
  const known = words.sayings.find(([pattern]) => pattern.test(text));
  return known ? visible(text.replace(...known)) : h('span', { lang: 'en' }, visible(text));
}

export function alertNotice(...content: Child[]): HTMLElement {
  return h('p', { class: 'notice bad', role: 'alert' }, content);
}

export function errorNotice(error: unknown): HTMLElement {
  if (!(error instanceof ApiError)) return alertNotice(String(error));
  // A later server may have codes that are not known here.
  const plainly = words.errors[error.code]?.(error.retryAfterSeconds);
  const needsCause = !plainly || isError(error, 'bad-request', 'forbidden');
  return alertNotice(plainly, needsCause && [' (', saying(error.message), ')']);
}
