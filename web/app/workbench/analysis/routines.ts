// These run in the worker, so that whole files and columns never pass through the page.
import {
  type Column,
  type ColumnSummary,
  type FileTable,
  quoteName,
  type ReadOptions,
  readTable,
  summarise,
  type Table,
  writeCsv,
} from "credence";

export interface ColumnProfile {
  /** The column's name as a formula has to write it. */
  typed: string;
  summary: ColumnSummary;
}

export async function readBlob(content: Blob, options: ReadOptions): Promise<FileTable> {
  options.onProgress?.({ stage: "Reading the file", fraction: 0 });
  return readTable(new Uint8Array(await content.arrayBuffer()), options);
}

export async function profileColumns({ columns }: Table, from: number, to: number): Promise<ColumnProfile[]> {
  const profiles: ColumnProfile[] = [];
  for (const column of columns.slice(from, to)) {
    profiles.push({ typed: quoteName(column.name), summary: await summarise(column) });
  }
  return profiles;
}

/** The table as CSV, with more columns on its right. Their names give way to the table's own. */
export function csvWith(table: Table, added: Column[]): Blob {
  const taken = new Set(table.columns.map(({ name }) => name));
  const free = (name: string): string => (taken.has(name) ? free(`${name}_new`) : name);
  const columns = [...table.columns, ...added.map((column) => ({ ...column, name: free(column.name) }))];
  return new Blob([writeCsv({ ...table, columns })], { type: "text/csv" });
}
