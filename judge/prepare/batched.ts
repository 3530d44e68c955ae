import { setImmediate } from 'node:timers/promises';

/** A function for one item, whose calls in one turn of the event loop are served by one call of `work`. */
export function batched<Item, Result>(
  work: (items: Item[]) => Promise<Result[]>,
): (item: Item) => Promise<Result | undefined> {
  let open: { items: Item[]; results: Promise<Result[]> } | undefined;
  return async (item) => {
    if (!open) {
      const items: Item[] = [];
      const results = setImmediate().then(() => {
        open = undefined;
        return work(items);
      });
      open = { items, results };
    }
    const at = open.items.push(item) - 1;
    return (await open.results)[at];
  };
}
