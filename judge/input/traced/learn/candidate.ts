import type { Pair } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';

/** A rule that may be what one of the validator's checks asks for. */
export interface Candidate {
  site: number;
  commands: string[];
  /** Given in place of commands, for a rule on how a pair is drawn. */
  pair?: Pair;
  /** Its strings then have a length that no size sets. */
  fixesLength?: boolean;
  /** Rules that leave more inputs possible are lower, and are tried first. */
  cost: number;
  /** Missing where only a draw can tell whether it is wanted. It then has to help every draw. */
  holds?(input: LoggedInput): boolean;
}

/** From this cost on, a rule merely keeps to what the examples have. It serves only where a draw fails without it. */
export const NARROWING = 20;
