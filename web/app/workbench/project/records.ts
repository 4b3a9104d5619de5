// Records keyed by the user's column names, which may be "constructor" or "__proto__".

export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** A copy with one entry set or, if the value is undefined, removed. */
export function withEntry<T extends object, Key extends keyof T>(
  record: T | undefined,
  key: Key,
  value: T[Key] | undefined,
): T {
  const entries = Object.entries({ ...record, [key]: value });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined)) as T;
}

export function onlyKeys<T>(
  record: Readonly<Record<string, T>> | undefined,
  keys: readonly string[],
): Record<string, T> {
  return Object.fromEntries(Object.entries(record ?? {}).filter(([key]) => keys.includes(key)));
}
