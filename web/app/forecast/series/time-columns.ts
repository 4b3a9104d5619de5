import { type Column, type JoinedTime, joinedTimes, type Table } from "credence";

const known = new WeakMap<Table, JoinedTime[]>();

function joinedOnce(table: Table): JoinedTime[] {
  const joined = known.get(table) ?? joinedTimes(table);
  known.set(table, joined);
  return joined;
}

/** What can be chosen as the time. */
export const timeColumns = (table: Table): Column[] => [...joinedOnce(table), ...table.columns];

/** The table's own columns that a time comes from. */
export const partsOf = (table: Table, time: string): string[] =>
  joinedOnce(table).find(({ name }) => name === time)?.parts ?? [time];
