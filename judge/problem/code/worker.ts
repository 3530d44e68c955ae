// The entry of the thread that runs a problem's code. It answers one call at a time, in order.
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { type Declaration, InvalidInput } from '../../input/declaration.ts';
import { type Exports, Operations } from './operations.ts';

export interface WorkerSetup {
  declaration: Declaration | undefined;
  /** Paths of the bundles. */
  generators: string | undefined;
  reference: string | undefined;
}

export type Calls = Pick<Operations, 'generate' | 'accept' | 'solve' | 'explain'>;

export interface Call {
  name: keyof Calls;
  values: unknown[];
}

export type Answer = { value: unknown } | { invalid: string } | { thrown: string; stack: string };

async function load(bundle: string | undefined): Promise<Exports> {
  return bundle ? import(pathToFileURL(bundle).href) : {};
}

async function prepare({ declaration, generators, reference }: WorkerSetup): Promise<Calls> {
  return new Operations(declaration, await load(generators), await load(reference));
}

let calls: Promise<Calls> | undefined;

async function answer({ name, values }: Call): Promise<Answer> {
  try {
    calls ??= prepare(workerData);
    const target = await calls;
    return { value: await Reflect.apply(target[name], target, values) };
  } catch (error) {
    if (error instanceof InvalidInput) return { invalid: error.message };
    return { thrown: String(error), stack: (error instanceof Error && error.stack) || '' };
  }
}

let previous: Promise<void> = Promise.resolve();
parentPort!.on('message', (call: Call) => {
  previous = previous.then(async () => parentPort!.postMessage(await answer(call)));
});
