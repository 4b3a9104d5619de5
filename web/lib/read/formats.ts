import type { Pace } from "../runtime/pace.ts";
import type { FileTable, ReadOptions } from "../types/table.ts";
import type { StatFileKind } from "./typed/readstat.ts";

export type Reader = (bytes: Uint8Array, options: ReadOptions, pace: Pace) => Promise<FileTable>;

const statFile = (kind: StatFileKind) => async (): Promise<Reader> =>
  (await import("./typed/readstat.ts")).readStatFile.bind(undefined, kind);

/** How each format's files begin. A reader loads on demand, so that nobody downloads one that they do not use. */
const FORMATS: readonly [start: RegExp, load: () => Promise<Reader>][] = [
  [/^PK[^\t-\xff]/, async () => (await import("./read-archive.ts")).readArchive],
  [/^\xd0\xcf.\xe0/s, async () => (await import("./sheets/xls.ts")).readXls],
  [/^PAR[1E](?![\t\n\r -~]{4})/, async () => (await import("./typed/parquet.ts")).readParquet],
  [/^\$FL[23].{60}(?:[^\t-\xff]\0{3}|\0{3}[^\t-\xff])/s, statFile("sav")],
  [/^.{0,80}SPSS PORT FILE.*0123456789ABCDEFGHIJ/s, statFile("por")],
  // Before Stata 13: the version, the byte order, the number 1 and a spare byte.
  [/^(?:<stata_dta>|[h-s][^\0\t-\xff]{2}[^\t-\xff])/, statFile("dta")],
  [/^\0{12}\xc2\xea\x81\x60/, statFile("sas7bdat")],
  [/^HEADER RECORD\*{7}LIB(?:RARY|V8 {2}) HEADER RECORD/, statFile("xpt")],
];

async function loadTextReader(): Promise<Reader> {
  const { readText, refuseOtherFormats } = await import("./text/read-text.ts");
  return (bytes, options, pace) => {
    refuseOtherFormats(bytes, options.name);
    return readText(bytes, options, pace);
  };
}

export function loadReader(bytes: Uint8Array): Promise<Reader> {
  const start = String.fromCharCode(...bytes.subarray(0, 512));
  const [, load = loadTextReader] = FORMATS.find(([pattern]) => pattern.test(start)) ?? [];
  return load();
}
