import { type Signal, signal } from "@preact/signals";
import type { Table } from "credence";
import { fromBase64, toBase64 } from "../../kit/base64.ts";
import { Failure, type Library, loadDataset, type StudiedName } from "../../kit/index.ts";
import { remember } from "../../kit/remember.ts";
import { keepForTab, recall } from "../../kit/tab-storage.ts";

export interface CourseFile {
  fileName: string;
  bytes: Uint8Array;
}

/** Where a study's data comes from: a bundled dataset, or the course's file of the same name. */
export interface Source<Data> {
  name: StudiedName;
  /** The columns of the course's file, apart from `split`. */
  courseColumns: string[];
  fromBundled(library: Library, table: Table): Promise<Data>;
  fromCourse(library: Library, table: Table): Promise<Data>;
  /** The reader's file, once it has been accepted. */
  opened: Signal<CourseFile | undefined>;
}

export function defineSource<Data>(source: Omit<Source<Data>, "opened">): Source<Data> {
  // The text of the bytes has no colon, so the first one ends it.
  const [, content, fileName = ""] = /^([\w-]+):(.*)$/s.exec(recall(`file.${source.name}`) ?? "") ?? [];
  return { ...source, opened: signal(content ? { fileName, bytes: fromBase64(content) } : undefined) };
}

/** With no file, the study goes back to the bundled data. */
export function setFile({ name, opened }: Source<unknown>, file: CourseFile | undefined): void {
  opened.value = file;
  keepForTab(`file.${name}`, file && `${toBase64(file.bytes)}:${file.fileName}`);
}

export const readCourseFile = (library: Library, file: CourseFile): Promise<Table> =>
  remember(file, ["table"], () => library.readTable(file.bytes, { name: file.fileName }));

export function currentData<Data>(library: Library, source: Source<Data>): Promise<Data> {
  const file = source.opened.peek();
  return remember(file ?? source, ["data"], async () =>
    file
      ? source.fromCourse(library, await readCourseFile(library, file))
      : source.fromBundled(library, await loadDataset(source.name)),
  );
}

export function refuse(reason: string): never {
  throw new Failure({ code: "wrong-file", message: reason });
}
