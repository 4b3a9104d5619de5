const shelves = new WeakMap<object, Map<string, unknown>>();

/** Computes once for each `inputs`, keeping the last few results for as long as `owner` lives. Failures are not kept. */
export async function remember<T>(owner: object, inputs: unknown, compute: () => Promise<T>, most = 48): Promise<T> {
  const shelf = shelves.get(owner) ?? new Map<string, unknown>();
  shelves.set(owner, shelf);
  const key = JSON.stringify(inputs);
  const value = shelf.has(key) ? (shelf.get(key) as T) : await compute();
  shelf.delete(key);
  shelf.set(key, value);
  for (const oldest of [...shelf.keys()].slice(0, -most)) shelf.delete(oldest);
  return value;
}
