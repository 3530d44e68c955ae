// Takes problems from the Competitive Companion extension, which posts each to a port of localhost.
import { once } from 'node:events';
import type { Server } from 'node:http';
import { resolve } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { Hono, type HonoRequest } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { makeWritableFolder } from '../files/places.ts';
import { LARGEST_PROBLEM_BYTES, parseCompanionProblem } from '../formats/plain/companion.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import { formatBytes } from '../model/units.ts';
import { type Received, receiveProblem } from '../operations/receive-problem.ts';
import { LOOPBACK_HOST } from './http/guards.ts';
import { checkPort, listenOn } from './http/listen-on.ts';

export interface ListenOptions {
  port?: number;
  signal: AbortSignal;
}

export interface Listener {
  ready(url: string): void;
  received(problem: Received): void;
  refused(reason: string): void;
}

/** One of those that the extension posts to without being set up. */
const USUAL_PORT = 27121;

const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\//;

/** A browser names the page behind every POST in its Origin. A name that is made to lead here shows in the Host. */
function isFromWebPage(request: HonoRequest): boolean {
  const origin = request.header('origin');
  return !LOOPBACK_HOST.test(request.header('host') ?? '') || (origin !== undefined && !EXTENSION_ORIGIN.test(origin));
}

function createApp(folder: string, listener: Listener): Hono {
  const refuse = (reason: string, status: number): Response => {
    listener.refused(reason);
    return new Response(`${reason}\n`, { status });
  };
  const onError = (): Response => refuse(`a problem may be ${formatBytes(LARGEST_PROBLEM_BYTES)} at most`, 413);
  return new Hono()
    .use(async ({ req }, next) => (isFromWebPage(req) ? refuse('a request from a web page was refused', 403) : next()))
    .post('/', bodyLimit({ maxSize: LARGEST_PROBLEM_BYTES, onError }), async (context) => {
      if (!/^application\/json\b/i.test(context.req.header('content-type') ?? ''))
        return refuse('a problem has to be sent as application/json', 415);
      listener.received(receiveProblem(folder, parseCompanionProblem(await context.req.text(), 'the request')));
      return context.body(null, 200);
    })
    .onError((error) => refuse(causeOf(error), error instanceof MaxnError ? 400 : 500));
}

/** Ends when the signal is aborted. Throws MaxnError if the folder or the port can't be had. */
export async function listen(
  folder: string,
  { port = USUAL_PORT, signal }: ListenOptions,
  listener: Listener,
): Promise<void> {
  checkPort(port);
  try {
    makeWritableFolder(resolve(folder));
  } catch (error) {
    throw new MaxnError(`can't write in ${folder}: ${causeOf(error)}`);
  }
  const server = createAdaptorServer({ fetch: createApp(folder, listener).fetch }) as Server;
  try {
    listener.ready(await listenOn(server, '127.0.0.1', port));
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
