// The entry of the thread that runs a problem's modules. It answers one call at a time, in order.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { realPathOf } from '../../files/places.ts';
import type { Declaration } from '../../input/declared/declaration.ts';
import { InvalidInput } from '../../input/model.ts';
import { inputModelOf } from '../../input/open.ts';
import { GIVEN } from '../../problem/recipe.ts';
import { recordFileReads } from './file-reads.ts';
import { type Drawn, type Exports, InputCalls } from './input-calls.ts';
import { JuryCalls } from './jury-calls.ts';

export interface WorkerSetup {
  declaration: Declaration | undefined;
  /** Paths of the bundles. */
  generators?: string;
  /** A generator that the user gave. */
  given?: string;
  reference?: string;
  validator?: string;
  /** A checker or an interactor. A thread that has one serves it alone. */
  jury?: string;
}

export type Calls = Pick<InputCalls, keyof InputCalls> & Pick<JuryCalls, keyof JuryCalls>;

export interface Call {
  name: keyof Calls;
  values: unknown[];
}

export type Reply = { value: unknown } | { invalid: string } | { thrown: string; stack: string };

export interface Message {
  reply: Reply;
  /** The data files that the modules have read since the last message. */
  filesRead: string[];
}

const filesRead = new Set<string>();

/** CommonJS exports one value, which is either a function or an object of them. */
function byName(exported: unknown): Exports {
  return typeof exported === 'function'
    ? { ...(exported as object), default: exported as Exports[string] }
    : (exported as Exports);
}

async function load(bundle: string | undefined): Promise<Exports> {
  const { default: main, ...named } = bundle ? await import(pathToFileURL(bundle).href) : { default: {} };
  return { ...byName(main), ...named };
}

function instantiator(bundle: string | undefined): () => Exports {
  if (!bundle) return () => ({});
  const instantiate = compileFunction(readFileSync(bundle, 'utf8'), ['module', 'exports', 'require'], {
    filename: bundle,
  });
  const require = createRequire(bundle);
  return () => {
    const module = { exports: {} };
    instantiate(module, module.exports, require);
    return byName(module.exports);
  };
}

function both(first: Exports[string], second: Exports[string]): Exports[string] {
  return first && second ? async (input) => (await first(input)) ?? second(input) : (first ?? second);
}

async function prepare(setup: WorkerSetup): Promise<Partial<Calls>> {
  const { declaration, generators, given, reference, validator, jury } = setup;
  if (jury) return new JuryCalls(inputModelOf({ declaration }), await load(jury));
  recordFileReads(filesRead);
  const [exported, usersOwn, freshReference, validating] = [
    await load(generators),
    await load(given),
    instantiator(reference),
    await load(validator),
  ];
  const { validate, explain } = { ...freshReference(), ...usersOwn, ...exported };
  return new InputCalls(declaration, {
    generators: { ...exported, [GIVEN]: usersOwn.generate ?? usersOwn.default },
    freshReference,
    validate: both(validating.validate ?? validating.default, validate),
    explain,
  });
}

let calls: Promise<Partial<Calls>> | undefined;

async function replyTo({ name, values }: Call): Promise<Reply> {
  try {
    calls ??= prepare(workerData.setup);
    const target = await calls;
    return { value: await Reflect.apply(target[name]!, target, values) };
  } catch (error) {
    if (error instanceof InvalidInput) return { invalid: error.message };
    return { thrown: String(error), stack: (error instanceof Error && error.stack) || '' };
  }
}

/** The long texts of the inputs in a reply. Each has a buffer of its own, which is handed over and not copied. */
function buffersIn(reply: Reply): ArrayBuffer[] {
  const drawn = ('value' in reply ? [reply.value].flat() : []) as (Partial<Drawn> | null | undefined)[];
  return drawn.flatMap((one) => (one?.text instanceof Uint8Array ? (one.text.buffer as ArrayBuffer) : []));
}

async function answer(call: Call): Promise<void> {
  const reply = await replyTo(call);
  const bundles = Object.values(workerData.setup);
  const message: Message = { reply, filesRead: [...filesRead].filter((path) => !bundles.includes(path)) };
  filesRead.clear();
  parentPort!.postMessage(message, buffersIn(reply));
}

// The judge reads this thread's CPU time from /proc.
Atomics.store(workerData.threadId, 0, Number(realPathOf('/proc/thread-self')?.split('/').at(-1) ?? -1));

let previous: Promise<void> = Promise.resolve();
parentPort!.on('message', (call: Call) => {
  previous = previous.then(() => answer(call));
});
