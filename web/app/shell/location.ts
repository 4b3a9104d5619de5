import { batch, signal } from "@preact/signals";

/** Browsers limit how often the address may change, and a slider would pass that limit. */
const ADDRESS_DELAY_MS = 150;

/** The view named by the fragment, which reads `#/path?query`. Empty for the landing view. */
export const currentPath = signal("");

/** Each view's latest query, so that leaving a view and coming back keeps its settings. */
const queries = signal<ReadonlyMap<string, string>>(new Map());
let addressTimer: ReturnType<typeof setTimeout> | undefined;

export const queryOf = (path: string): string => queries.value.get(path) ?? "";

export function linkTo(path: string): string {
  const query = queryOf(path);
  return `#/${path}${query && `?${query}`}`;
}

function rememberQuery(path: string, query: string): void {
  queries.value = new Map(queries.peek()).set(path, query);
}

/** Changes a view's query without adding to the browser's history. */
export function setQuery(path: string, query: string): void {
  rememberQuery(path, query);
  if (path !== currentPath.peek()) return;
  clearTimeout(addressTimer);
  const address = location.href;
  addressTimer = setTimeout(() => {
    if (location.href === address) history.replaceState(null, "", linkTo(path));
  }, ADDRESS_DELAY_MS);
}

export function followAddress(landingPath: string): void {
  const read = () => {
    clearTimeout(addressTimer);
    const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    batch(() => {
      currentPath.value = path || landingPath;
      rememberQuery(currentPath.value, query);
    });
  };
  addEventListener("hashchange", read);
  read();
}
