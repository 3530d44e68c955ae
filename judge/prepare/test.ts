import type { Content } from '../files/content.ts';
import type { Pattern, Sizes } from '../input/model.ts';
import type { Basis } from '../model/records.ts';
import type { TestRules } from '../problem/tests.ts';

/** How the input model drew an input, so that the like can be drawn at other sizes. */
export interface Derivation {
  /** Undefined for an input that was shrunk or mutated, or drawn in a mix of patterns. */
  pattern?: Pattern;
}

export interface Test {
  name: string;
  /** Null where the input model knows no sizes. */
  sizes: Sizes | null;
  isMaxN: boolean;
  rules?: TestRules;
  /** The names of those that it belongs to, where the problem has any. */
  subtasks?: string[];
  /** Set where maxn, and not the problem, made its input. A failure on it stands only if nothing casts doubt on it. */
  derived?: Derivation;
  /** It has no answer, so only a run's time, memory and ending count. */
  isUnchecked?: boolean;
  /** Read when asked for, so that a test set of any size takes no memory. */
  input(): Content;
  answer(): Content;
}

export interface TestGroup {
  name: string;
  tests: Test[];
}

export interface Grounds {
  basis: Basis;
  /** Those of the test set are among them. */
  caveats: string[];
}

/** It is never empty. */
export interface TestSet {
  groups: TestGroup[];
  /** Those of all the groups, in order. */
  tests: Test[];
  /** Null where the tests are files that are read only as they are needed. */
  hash: string | null;
  /** What weakens a verdict on these tests as a whole. */
  caveats: string[];
  /** Only where these may be weaker than a real judge's tests: what a verdict on all but some rests on. */
  groundsWithout?(leftOut: Test[]): Grounds;
}

/** An input that the model and every validator accept, in the form that solutions get. */
export interface ValidInput {
  input: Buffer;
  /** Null where the model knows no sizes. */
  sizes: Sizes | null;
  /** Set where it was drawn from what a validator states, which may be less than the statement promises. */
  derived?: Derivation;
  /** A warm run validated or answered it. Cold ones have to do so again before a failure on it stands. */
  isUnconfirmed?: boolean;
}

/** A valid input with its answer, held in memory. */
export interface Case extends ValidInput {
  answer: Buffer;
}

/** What a result says of the kind of test that it is for. */
export function labelsOf({ derived, isUnchecked }: Test): { derived?: true; unchecked?: true } {
  return { ...(derived && { derived: true }), ...(isUnchecked && { unchecked: true }) };
}

export function testOf({ input, answer, sizes, derived }: Case, name = 'input', rules?: TestRules): Test {
  return { name, sizes, isMaxN: false, rules, derived, input: () => input, answer: () => answer };
}
