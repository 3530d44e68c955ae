// Finds the class to start by reading class files (The Java Virtual Machine Specification, chapter 4).
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CompileError } from '../language.ts';
import { CLASSES, classFilesIn } from './jvm.ts';

const TEXT_TAG = 1;
const WIDE_TAGS = [5, 6];
const BYTES_BY_TAG: Record<number, number> = { 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2 };
const USUAL_BYTES = 4;

/** The name and descriptor of each method, such as `main([Ljava/lang/String;)V`. */
function methodsOf(classFile: Buffer): string[] {
  let at = 8;
  const skip = (bytes: number): number => {
    at += bytes;
    return at - bytes;
  };
  const short = (): number => classFile.readUInt16BE(skip(2));

  const texts = new Map<number, string>();
  for (let index = 1, count = short(); index < count; index++) {
    const tag = classFile[skip(1)]!;
    const start = skip(tag === TEXT_TAG ? short() : (BYTES_BY_TAG[tag] ?? USUAL_BYTES));
    if (tag === TEXT_TAG) texts.set(index, classFile.toString('latin1', start, at));
    if (WIDE_TAGS.includes(tag)) index++;
  }
  const members = (): string[] =>
    Array.from({ length: short() }, () => {
      skip(2);
      const signature = `${texts.get(short())}${texts.get(short())}`;
      for (let attributes = short(); attributes > 0; attributes--) skip(classFile.readUInt32BE(skip(6) + 2));
      return signature;
    });
  skip(6);
  skip(2 * short());
  members();
  return members();
}

/** Of the classes with a main method: the first of `preferred` that is one, or else the least nested. */
export function findMainClass(folder: string, preferred: string[]): string {
  const classes = classFilesIn(folder).map((file) => ({
    name: file.slice(0, -'.class'.length),
    methods: methodsOf(readFileSync(join(folder, CLASSES, file))),
  }));
  const having = (method: string): string[] =>
    classes.flatMap(({ name, methods }) => (methods.includes(method) ? [name] : []));
  const names = [...having('main([Ljava/lang/String;)V'), ...having('main()V')];
  const [main] = [
    ...preferred.flatMap((wanted) => names.filter((name) => basename(name) === wanted)),
    ...names.filter((name) => !name.includes('$')),
    ...names,
  ];
  if (main === undefined) throw new CompileError('No class has a main method.');
  return main.replaceAll('/', '.');
}
