import type { Table } from "credence";
import { Failure, format, type Library } from "../../kit/index.ts";
import { co2Source } from "../co2/data.ts";
import { irisSource } from "../iris/data.ts";
import { columnOf, labelsOf } from "./columns.ts";
import { readCourseFile, refuse, type Source, setFile } from "./source.ts";

export const SOURCES: Source<unknown>[] = [irisSource, co2Source];

/** The course's files are a few kilobytes, and a study refits its data hundreds of times. */
const MOST_BYTES = 200_000;
const MOST_ROWS = 5000;

/** A file's columns say which of the course's files it is, whatever its name and wherever it was dropped. */
function sourceOf({ columns }: Table, wanted: Source<unknown>[]): Source<unknown> {
  const names = columns.map(({ name }) => name);
  const source = SOURCES.find(({ courseColumns }) => String(names) === String([...courseColumns, "split"]));
  if (source) return source;
  const found = names.length > 9 ? `${names.length} columns` : `the columns ${format.list(names)}`;
  const needs = wanted.map(({ name, courseColumns }) => `${name}.npz has ${courseColumns.join(", ")} and split`);
  return refuse(`It has ${found}, where ${needs.join(", and ")}.`);
}

function checkValues(table: Table, expected: string[]): void {
  if (table.rowCount > MOST_ROWS) refuse(`It has more than ${format.count(MOST_ROWS)} rows.`);
  for (const name of expected) {
    const { type, values } = columnOf(table, name);
    if (type !== "number" || !values.every(Number.isFinite)) refuse(`Not every value of ${name} is a number.`);
    // Standardised values lie on both sides of zero; years, ppm and centimetres do not.
    const straddlesZero = values.some((value) => value < 0) && values.some((value) => value > 0);
    if (name.startsWith("x") && !straddlesZero) refuse(`Its column ${name} is not standardised.`);
  }
  const split = labelsOf(table, "split");
  for (const part of ["train", "test"]) if (!split.includes(part)) refuse(`It has no ${part} rows.`);
}

async function openOne(library: Library, file: File, wanted: Source<unknown>[]): Promise<void> {
  if (file.size > MOST_BYTES) refuse(`It is larger than ${format.count(MOST_BYTES / 1000)} kB.`);
  const opened = { fileName: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  const table = await readCourseFile(library, opened);
  const source = sourceOf(table, wanted);
  checkValues(table, source.courseColumns);
  await source.fromCourse(library, table);
  setFile(source, opened);
}

/** Opens every file that it can, then fails with the reasons for the rest. `wanted` is what the view asked for. */
export async function openCourseFiles(library: Library, files: File[], wanted: Source<unknown>[]): Promise<void> {
  const refusals: string[] = [];
  for (const file of files) {
    await openOne(library, file, wanted).catch((error) => {
      if (!(error instanceof Failure) || error.code === "cancelled") throw error;
      refusals.push(`${file.name} cannot be used as the course’s ${fileNames(wanted)}. ${error.message}`);
    });
  }
  if (refusals.length === files.length) refusals.push("Nothing was changed.");
  if (refusals.length > 0) refuse(refusals.join(" "));
}

export const fileNames = (sources: Source<unknown>[]): string => sources.map(({ name }) => `${name}.npz`).join(" or ");
