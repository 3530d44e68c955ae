import type { Validator } from '../../problem/problem.ts';
import { GIVEN } from '../../problem/recipe.ts';
import type { ProblemPrograms } from '../programs.ts';
import { bundleProblemCode } from './bundle.ts';
import { bundleReference, moduleExporting } from './classify.ts';
import type { ModuleThread } from './thread.ts';

/** Those of a problem's generators, validators and reference that run in the judge's thread. */
export interface ProblemModules {
  thread: ModuleThread;
  generatorNames: string[];
  /** The declaration or a `validate` function has a say on inputs. */
  validates: boolean;
  solves: boolean;
  explains: boolean;
  /** The validators that are no modules. */
  validatorPrograms: Validator[];
}

const NOT_GENERATORS = ['validate', 'explain', 'solve'];

export async function openModules(programs: ProblemPrograms): Promise<ProblemModules> {
  const { declaration, references, validators } = programs.problem;
  const [generators, given, reference, validator] = await Promise.all([
    programs.module(programs.problem.generators, bundleProblemCode),
    programs.module(programs.problem.givenGenerator, bundleProblemCode),
    programs.module(references[0], bundleReference),
    programs.module(validators[0]?.path, (cache, path) => moduleExporting(cache, path, 'validate')),
  ]);
  const exported = (generators?.exports ?? []).filter((name) => !NOT_GENERATORS.includes(name));
  const hasPredicate = [generators, given, reference].some((bundle) => bundle?.exports.includes('validate'));
  return {
    thread: programs.thread({
      generators: generators?.path,
      given: given?.path,
      reference: reference?.path,
      validator: validator?.path,
    }),
    generatorNames: [...(declaration ? ['random'] : []), ...exported, ...(given ? [GIVEN] : [])],
    validates: hasPredicate || validator !== undefined || declaration !== undefined,
    solves: reference !== undefined,
    explains: [generators, given, reference].some(Boolean),
    validatorPrograms: validators.slice(validator ? 1 : 0),
  };
}
