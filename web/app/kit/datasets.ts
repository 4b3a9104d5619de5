import type { Table } from "credence";
import credits from "../../../data/credits.json";
import { Failure, type Library } from "../worker/client.ts";

export type DatasetName = keyof typeof credits;

const addresses = import.meta.glob<string>("../../../data/*.npz", { query: "?url", import: "default", eager: true });
const tables = new Map<DatasetName, Table>();

/** A dataset's title, description, credit and source. */
export const aboutDataset = (name: DatasetName) => credits[name];

export async function datasetBytes(name: DatasetName): Promise<Uint8Array> {
  const response = await fetch(addresses[`../../../data/${name}.npz`] as string).catch(() => undefined);
  if (response?.ok) return new Uint8Array(await response.arrayBuffer());
  const message = `The dataset “${credits[name].title}” could not be downloaded. Check your connection.`;
  throw new Failure({ code: "download-failed", message });
}

export async function loadDataset(library: Library, name: DatasetName): Promise<Table> {
  const table = tables.get(name) ?? (await library.readTable(await datasetBytes(name), { name: `${name}.npz` }));
  tables.set(name, table);
  return table;
}
