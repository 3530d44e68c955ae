// Middleware that rejects requests from other sites, and those without a valid token.
import type { MiddlewareHandler } from 'hono';
import type { Env, Policy, Service } from './context.ts';
import { HttpError } from './http-error.ts';
import { RateLimit } from './rate-limit.ts';

export const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** Reading is cheap, and clients poll. */
const REQUESTS_PER_SUBMISSION = 100;

function hostOf(origin: string): string | undefined {
  return URL.canParse(origin) ? new URL(origin).host : undefined;
}

/** Rejects other sites' pages by their Origin, and DNS rebinding by the Host header. */
export function checkSite({ needsTokens }: Policy): MiddlewareHandler<Env> {
  return ({ req }, next) => {
    const [host = '', origin] = [req.header('host'), req.header('origin')];
    if (!needsTokens && (!LOOPBACK_HOST.test(host) || PROXY_HEADERS.some((name) => req.header(name)))) {
      throw new HttpError(
        'forbidden',
        'without tokens this server answers only to localhost; behind a proxy, start it with --require-tokens',
      );
    }
    const isForeign =
      origin === undefined
        ? req.path.startsWith('/api/') && /-site$/.test(req.header('sec-fetch-site') ?? '')
        : hostOf(origin) !== host.toLowerCase();
    if (isForeign) throw new HttpError('forbidden', 'this request comes from a page of another site');
    return next();
  };
}

/** A token is taken only from the header, so no browser ever adds one by itself. */
export function authenticate({ people, policy }: Service): MiddlewareHandler<Env> {
  const requests = new RateLimit(REQUESTS_PER_SUBMISSION * policy.submissionsPerMinute, 'requests');
  return (context, next) => {
    const header = context.req.header('authorization');
    const person = header === undefined ? undefined : people.findByToken(header.replace(/^bearer\s+/i, ''));
    const key = person ? `person ${person.number}` : `address ${context.env.incoming.socket.remoteAddress}`;
    requests.spend(key);
    if (!person && header !== undefined) throw new HttpError('needs-token', 'this token is unknown, or was revoked');
    if (!person && policy.needsTokens)
      throw new HttpError('needs-token', 'this server needs a token: send "Authorization: Bearer TOKEN"');
    context.set('caller', { person, key });
    return next();
  };
}
