// Projects in IndexedDB. Settings and file contents have separate keys, so that an edit never rewrites a large file.
import { clear, createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import * as v from "valibot";
import { fromManifest, ProjectError, parseManifest, SLOTS, toManifest } from "./manifest.ts";
import type { Project } from "./project.ts";

const store = createStore("credence-workbench", "projects");

/** A project as this tab last read or wrote it. */
export interface Stored {
  id: string;
  /** Counts the writes, so that a tab can tell when another has written since. */
  revision: number;
  project: Project;
}

export interface Listing {
  id: string;
  name: string;
  savedAt: number;
  bytes: number;
  /** Set for a bundled example that was opened and never changed. */
  untouchedExample?: string;
  /** Why it cannot be opened. It is kept all the same. */
  problem?: string;
}

const envelope = v.object({ revision: v.number(), savedAt: v.number(), manifest: v.unknown() });
const keysOf = (id: string) => ["settings", ...SLOTS].map((part) => `${part}:${id}`);
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function unwrap(record: unknown) {
  if (!v.is(envelope, record)) throw new ProjectError(record ? "It is damaged." : "It is no longer stored.");
  return { ...record, manifest: parseManifest(record.manifest) };
}

export async function load(id: string): Promise<Stored> {
  const [record, data, newData] = await getMany(keysOf(id), store);
  const { revision, manifest } = unwrap(record);
  return { id, revision, project: fromManifest(manifest, { data, newData }) };
}

/**
 * Writes the project over `previous`, or as a new one. All of it is written or none.
 * Resolves to undefined, having written nothing, if another tab has changed or deleted `previous`.
 */
export function save(project: Project, previous?: Stored): Promise<Stored | undefined> {
  const next = { id: previous?.id ?? newId(), revision: (previous?.revision ?? 0) + 1, project };
  const record = { revision: next.revision, savedAt: Date.now(), manifest: toManifest(project) };
  return store("readwrite", async (objects) => {
    const key = `settings:${next.id}`;
    if ((await promisifyRequest(objects.get(key)))?.revision !== previous?.revision) return undefined;
    for (const slot of SLOTS) {
      const content = project[slot]?.content;
      if (content !== previous?.project[slot]?.content) objects.put(content, `${slot}:${next.id}`);
    }
    objects.put(record, key);
    await promisifyRequest(objects.transaction);
    return next;
  });
}

/** The stored projects, newest first. */
export function list(): Promise<Listing[]> {
  return store("readonly", async (objects) => {
    const range = IDBKeyRange.bound("settings:", "settings;");
    const [keys, records] = await Promise.all([
      promisifyRequest(objects.getAllKeys(range)),
      promisifyRequest(objects.getAll(range)),
    ]);
    const listings = keys.map((key, at) => toListing(String(key).slice("settings:".length), records[at]));
    return listings.sort((a, b) => b.savedAt - a.savedAt);
  });
}

function toListing(id: string, record: unknown): Listing {
  try {
    const { revision, savedAt, manifest } = unwrap(record);
    const { name, data, newData } = manifest.project;
    const untouched = revision === 1 && data.example ? { untouchedExample: data.example } : {};
    return { id, name, savedAt, bytes: (data.bytes ?? 0) + (newData?.bytes ?? 0), ...untouched };
  } catch (error) {
    const savedAt = v.is(envelope, record) ? record.savedAt : 0;
    return { id, name: "Unreadable project", savedAt, bytes: 0, problem: (error as Error).message };
  }
}

export function remove(id: string): Promise<void> {
  return delMany(keysOf(id), store);
}

export function removeAll(): Promise<void> {
  return clear(store);
}
