import { batch, signal } from "@preact/signals";
import { keepForTab, recall } from "./tab-storage.ts";

/** Browsers limit how often the address may change, and a slider would pass that limit. */
const ADDRESS_DELAY_MS = 150;

/** The view named by the fragment, which reads `#/path?query`. Empty for the landing view. */
export const currentPath = signal("");

/** Each view's latest query, so that leaving a view and coming back keeps its settings. */
const queries = signal<ReadonlyMap<string, string>>(new Map());
const lastingPaths = new Set<string>();
/** Marks an entry of the browser's history that has been shown. */
const SEEN = "seen";
let hasReturned = false;
let addressTimer: ReturnType<typeof setTimeout> | undefined;

export const queryOf = (path: string): string => queries.value.get(path) ?? "";

/** Whether Back, Forward or a reload brought this view. Its address may then be older than the reader's settings. */
export const isReturn = (): boolean => hasReturned;

export function linkTo(path: string): string {
  const query = queryOf(path);
  return `#/${path}${query && `?${query}`}`;
}

function rememberQuery(path: string, query: string): void {
  queries.value = new Map(queries.peek()).set(path, query);
  if (lastingPaths.has(path)) keepForTab(`settings.${path}`, query);
}

/** Changes a view's query without adding to the browser's history. */
export function setQuery(path: string, query: string): void {
  rememberQuery(path, query);
  if (path !== currentPath.peek()) return;
  clearTimeout(addressTimer);
  const address = location.href;
  addressTimer = setTimeout(() => {
    if (location.href === address) history.replaceState(SEEN, "", linkTo(path));
  }, ADDRESS_DELAY_MS);
}

/** The first of the views is the landing view. */
export function followAddress(views: { path: string; hasSettings?: boolean }[]): void {
  for (const { path } of views.filter(({ hasSettings }) => hasSettings)) {
    lastingPaths.add(path);
    rememberQuery(path, recall(`settings.${path}`) ?? "");
  }
  const read = () => {
    clearTimeout(addressTimer);
    const [, named, query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    const path = named || (views[0]?.path ?? "");
    hasReturned = history.state === SEEN && path !== currentPath.peek();
    const keepsOwn = hasReturned && lastingPaths.has(path) && queryOf(path) !== "";
    history.replaceState(SEEN, "", keepsOwn ? linkTo(path) : undefined);
    batch(() => {
      currentPath.value = path;
      if (!keepsOwn) rememberQuery(path, query);
    });
  };
  addEventListener("hashchange", read);
  read();
}
