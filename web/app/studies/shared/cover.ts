// The studies belong to no project, so their cover is kept here. Each field has its own key, so that two tabs
// editing different ones lose nothing.
import { signal } from "@preact/signals";

export interface Cover {
  title: string;
  author: string;
  notes: string;
}

const keyOf = (field: string) => `credence.report.v1.${field}`;

export const cover = signal<Cover>({ title: "", author: "", notes: "" });

/** Fields that the browser refused to store, and that a reload would lose. */
const unsaved = signal<Partial<Cover>>({});

export const hasUnsaved = (): boolean => Object.values(unsaved.value).some(Boolean);

function read(): void {
  try {
    const field = (name: keyof Cover) => localStorage.getItem(keyOf(name)) ?? "";
    cover.value = { title: field("title"), author: field("author"), notes: field("notes"), ...unsaved.value };
  } catch {
    // Storage is refused. The user is told once there is something to lose.
  }
}

export function changeCover(change: Partial<Cover>): void {
  cover.value = { ...cover.value, ...change };
  const waiting = { ...unsaved.value, ...change };
  try {
    for (const [field, text] of Object.entries(waiting)) {
      if (text) localStorage.setItem(keyOf(field), text);
      else localStorage.removeItem(keyOf(field));
    }
    unsaved.value = {};
  } catch {
    unsaved.value = waiting;
  }
}

read();
addEventListener("storage", read);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
