import type { ErrorCode } from '../api.ts';

export const STATUS_BY_CODE = {
  'bad-request': 400,
  'needs-token': 401,
  forbidden: 403,
  'not-found': 404,
  'not-searchable': 409,
  'too-large': 413,
  'too-fast': 429,
  'queue-full': 429,
  'server-fault': 500,
  'problem-broken': 503,
} as const satisfies Record<ErrorCode, number>;

/** Ends a request with an error reply. Its message goes to the caller, so it tells nothing of the server's files. */
export class Refusal extends Error {
  readonly code: ErrorCode;
  readonly retryAfterMs: number | undefined;

  constructor(code: ErrorCode, message: string, retryAfterMs?: number) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}
