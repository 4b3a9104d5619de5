import {
  type ColumnSummary,
  type FileTable,
  type JoinOptions,
  joinCsv,
  quoteName,
  type ReadOptions,
  readTable,
  summarise,
  type Table,
} from "credence";

export interface ColumnProfile {
  /** The column's name as a formula has to write it. */
  typed: string;
  summary: ColumnSummary;
}

/** For a second file: the first one's table, and the columns that have to be read as its own were. */
export type Likeness = [] | [first: FileTable, names: string[]];

function likeOption(...[first, names]: Likeness): ReadOptions {
  return first ? { like: { ...first, columns: first.columns.filter(({ name }) => names?.includes(name)) } } : {};
}

export async function readBlob(content: Blob, options: ReadOptions, ...likeness: Likeness): Promise<FileTable> {
  options.onProgress?.({ stage: "Reading the file", fraction: 0 });
  return readTable(await content.arrayBuffer(), { ...options, ...likeOption(...likeness) });
}

export async function joinBlob(
  content: Blob,
  options: JoinOptions,
  added: Table,
  ...likeness: Likeness
): Promise<Blob> {
  return joinCsv(await content.arrayBuffer(), added, { ...options, ...likeOption(...likeness) });
}

export async function profileColumns({ columns }: Table, from: number, to: number): Promise<ColumnProfile[]> {
  const profiles: ColumnProfile[] = [];
  for (const column of columns.slice(from, to)) {
    profiles.push({ typed: quoteName(column.name), summary: await summarise(column) });
  }
  return profiles;
}

export async function sha256Of(content: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
