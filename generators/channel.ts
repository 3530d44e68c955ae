/** An interactor's line to the solution. A read that the solution can't satisfy ends the test as a wrong answer. */
export interface Channel {
  /** Sends the values as one line, with spaces between them. */
  say(...values: (string | number | bigint)[]): void;
  /** The next word, on whatever line. */
  token(): Promise<string>;
  /** The next word, which has to be an integer from `min` to `max`. */
  integer(min: number, max: number): Promise<number>;
  /** From the next word to the end of its line, without trailing spaces. */
  line(): Promise<string>;
}
