// The report's address holds every study's settings, so that a reload, or a colleague, gets the same report.
import type { Note } from "credence";
import { isReturn, queryOf, setQuery } from "../../kit/index.ts";
import { SOURCES } from "../../studies/shared/course-files.ts";
import { STUDIES } from "./gather.ts";

export const BARE_QUERY = "of=studies";

/** Gives each study the settings that the query has for it, and says what could not be followed. */
export function followLink(query: string): Note[] {
  const given = new URLSearchParams(query);
  const notes: Note[] = [];
  for (const { path, settings } of STUDIES) {
    const own = [...given].flatMap(([key, value]) =>
      key.startsWith(`${path}.`) ? [[key.slice(path.length + 1), value]] : [],
    );
    if (own.length > 0 && !(isReturn() && queryOf(path))) setQuery(path, String(new URLSearchParams(own)));
    notes.push(...settings.notes);
    // Writes out the values that were left to their defaults.
    settings.update({});
  }
  for (const { name, opened } of SOURCES) {
    if (!given.has(name) || opened.value) continue;
    const message = `This link was made with the course’s own ${name}.npz, which is not open in this tab, so the report uses the bundled data. To use the file, drop it on this page.`;
    notes.push({ code: "file-needed", message });
  }
  return notes;
}

export function currentLink(): string {
  const link = new URLSearchParams(BARE_QUERY);
  for (const { path } of STUDIES) {
    for (const [name, value] of new URLSearchParams(queryOf(path))) link.set(`${path}.${name}`, value);
  }
  for (const { name, opened } of SOURCES) if (opened.value) link.set(name, "course");
  return String(link);
}
