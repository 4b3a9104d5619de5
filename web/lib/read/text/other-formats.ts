import { unsupported } from "../unreadable.ts";

/** How files that people mistake for tables begin. */
const OTHER_FORMATS: readonly [start: RegExp, what: string, remedy?: string][] = [
  [/^\t[^\t-\xff]{2}\0/, "a workbook of Excel 95 or earlier", "Save it as xlsx"],
  [
    /^\0{12}\xc2\xea\x81\x63/,
    "a SAS catalogue, which holds formats but no data",
    "Zip it together with its sas7bdat file, and open the zip",
  ],
  [/^\*\*COMPRESSED\*\*/, "a SAS CPORT file", "Restore it with PROC CIMPORT, and open the sas7bdat file"],
  [/^.{8}ENCRYPTEDS/s, "an SPSS file with a password", "Save it without one"],
  [/^(?:ARROW1|FEA1)\0/, "an Arrow or Feather file", "Save it as Parquet"],
  [/^(?:RD[XA]\d\n|X\n\0\0)/, "an R data file", "Save it with write.csv, or as Parquet"],
  [
    /^(?:[^ -\xff]\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!)/s,
    "compressed",
    "Unpack it first. If it is an R data file, save it with write.csv",
  ],
  [/^\x93NUMPY/, "a single NumPy array", "Save it with numpy.savez"],
  [/^%PDF-/, "a PDF document"],
  [/^(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table)/i, "a web page or XML"],
  [/^(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"/, "JSON"],
];

export function refuseOtherFormats(bytes: Uint8Array, name = ""): void {
  if (/\.npz$/i.test(name)) throw unsupported("named .npz, but is damaged or of another kind", "Download it again");
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  const [, what, remedy] = OTHER_FORMATS.find(([pattern]) => pattern.test(start)) ?? [];
  if (what) throw unsupported(what, remedy);
}
