import { Unzlib } from "fflate";
import { discardModule, loadModule } from "../../runtime/module.ts";
import type { Pace } from "../../runtime/pace.ts";
import type { Control, Note } from "../../types/common.ts";
import type { FileTable, ReadOptions } from "../../types/table.ts";
import { checkShape, READ_LIMITS } from "../limits.ts";
import { unsupported } from "../unreadable.ts";
import { counted, listed } from "../wording.ts";
import { finishTable } from "./finish.ts";
import { dateReader, type Package } from "./stat-dates.ts";
import { Allowance, type StoredColumn, sortedCategory, TextCodes } from "./stored.ts";
import { levelNames } from "./value-labels.ts";

const PACKAGES = { sav: "spss", por: "spss", dta: "stata", sas7bdat: "sas", xpt: "sas" } as const;
export type StatFileKind = keyof typeof PACKAGES;
type ParsedKind = StatFileKind | "sas7bcat";
type ValueLabels = Map<number | string, string>;

const MOST_CODES_KEPT = 50;
const STAGE = "Reading the rows";
/** Deflate shrinks data 1,000-fold at most, so one step unpacks a few megabytes. */
const INFLATED_AT_ONCE = 4096;

interface ReadStatModule {
  parseFile(kind: ParsedKind, bytes: Uint8Array, encoding: string, receiver: Receiver): string;
}

interface Variable {
  name: string;
  label: string;
  format: string;
  labelSet: string;
  isText: boolean;
}

interface Collected extends Variable {
  values: Float64Array;
  texts: TextCodes;
  /** How many cells held a code that is declared missing, and which codes. */
  declaredMissing: number;
  codes: Set<number>;
}

/** Collects what wasm/bindings/readstat/parse.cpp reports, and throws to stop it at a limit. */
class Receiver {
  readonly variables: Collected[] = [];
  readonly labelSets = new Map<string, ValueLabels>();
  rowCount = 0;
  private declaredRows = 0;
  private readonly allowance = new Allowance();
  private readonly textsRead = new Allowance();
  private readonly control: Control;

  constructor(control: Control) {
    this.control = control;
  }

  /** Some files do not say how many rows they have. */
  setShape(rows: number, columns: number): void {
    checkShape(rows, columns);
    this.declaredRows = rows;
  }

  addVariable(variable: Variable): void {
    const texts = new TextCodes(this.allowance);
    checkShape(
      0,
      this.variables.push({ ...variable, values: new Float64Array(0), texts, declaredMissing: 0, codes: new Set() }),
    );
  }

  addValueLabel(set: string, code: number | string, label: string): void {
    this.allowance.keep(label);
    this.labelSets.set(set, (this.labelSets.get(set) ?? new Map()).set(code, label));
  }

  /** A code such as .a, or a text, comes as NaN. */
  countDeclaredMissing(index: number, code: number): void {
    const variable = this.variables[index];
    variable.declaredMissing++;
    if (!Number.isNaN(code) && variable.codes.size < MOST_CODES_KEPT) variable.codes.add(code);
  }

  codeOf(index: number, text: string): number {
    this.textsRead.unpack(text.length);
    return this.variables[index].texts.codeOf(text.trim());
  }

  addCells(cells: Float64Array, fraction: number): void {
    const width = this.variables.length;
    const [first, end] = [this.rowCount, this.rowCount + (cells.length / width || 0)];
    checkShape(end, width);
    this.variables.forEach((variable, j) => {
      if (variable.values.length < end) {
        const room = this.declaredRows >= end ? this.declaredRows : Math.min(2 * end, READ_LIMITS.cells / width);
        const larger = new Float64Array(Math.ceil(room));
        larger.set(variable.values);
        variable.values = larger;
      }
      for (let row = first, at = j; row < end; row++, at += width) variable.values[row] = cells[at];
    });
    this.rowCount = end;
    this.control.onProgress?.({ stage: STAGE, fraction });
  }

  /** Gives the unpacked length, and throws past the end of `target`. */
  inflate(source: Uint8Array, target: Uint8Array): number {
    this.allowance.unpack(target.length);
    let length = 0;
    const inflater = new Unzlib((chunk) => {
      target.set(chunk, length);
      length += chunk.length;
    });
    for (let at = 0; at < source.length; at += INFLATED_AT_ONCE)
      inflater.push(source.subarray(at, at + INFLATED_AT_ONCE), at + INFLATED_AT_ONCE >= source.length);
    return length;
  }
}

function columnOf(variable: Collected, rowCount: number, from: Package, labels?: ValueLabels): StoredColumn {
  const { name, format, isText } = variable;
  const values = variable.values.length === rowCount ? variable.values : variable.values.slice(0, rowCount);
  if (isText) {
    const column = sortedCategory(name, values, variable.texts.texts);
    return labels ? { ...column, levels: levelNames(column.levels ?? [], labels), ordered: true } : column;
  }
  const toTime = dateReader(from, format);
  if (toTime) return { name, type: "date", values: values.map(toTime) };
  return { name, type: "number", values, valueLabels: labels as StoredColumn["valueLabels"] };
}

function declaredMissingNotes({ variables }: Receiver): Note[] {
  const affected = variables.filter(({ declaredMissing }) => declaredMissing > 0);
  const count = affected.reduce((sum, { declaredMissing }) => sum + declaredMissing, 0);
  const message = `Codes that the file declares missing were read as missing: ${counted(count, "cell")} of ${listed(affected.map(({ name }) => name))}.`;
  return count > 0 ? [{ code: "declared-missing", message }] : [];
}

async function parse(kind: ParsedKind, bytes: Uint8Array, encoding: string, control: Control): Promise<Receiver> {
  // ReadStat is C, and a crafted file can corrupt its memory. No other file or module ever shares that memory.
  const loading = loadModule("readstat");
  discardModule("readstat");
  const receiver = new Receiver(control);
  const failure = ((await loading) as unknown as ReadStatModule).parseFile(kind, bytes, encoding, receiver);
  if (/character set|encoding/i.test(failure))
    throw unsupported("in an encoding that could not be read", "Choose its encoding, or save it in Unicode");
  if (/version|compression/i.test(failure)) throw unsupported(`a kind of ${kind} file that is not read here`);
  if (failure) throw new Error(failure.toLowerCase());
  return receiver;
}

/** Reads an SPSS, Stata or SAS file. SAS keeps value labels in a second file, its `catalogue`. */
export async function readStatFile(
  kind: StatFileKind,
  bytes: Uint8Array,
  options: ReadOptions,
  pace: Pace,
  catalogue?: Uint8Array,
): Promise<FileTable> {
  const encoding = options.encoding ? new TextDecoder(options.encoding).encoding : "";
  const receiver = await parse(kind, bytes, encoding, options);
  const { labelSets } = catalogue ? await parse("sas7bcat", catalogue, encoding, {}) : receiver;
  await pace(STAGE, 1);

  const from = PACKAGES[kind];
  const columns = receiver.variables.map((variable) => {
    const label = variable.label.trim();
    // A SAS variable names its labels as its format, to which it may add a width.
    const labels =
      labelSets.get(variable.labelSet) ?? (catalogue && labelSets.get(variable.format.replace(/[\d.]+$/, "")));
    return {
      ...columnOf(variable, receiver.rowCount, from, labels),
      ...(label && label !== variable.name && { label }),
    };
  });
  const table = {
    columns,
    notes: declaredMissingNotes(receiver),
    declaredMissing: receiver.variables.map(({ codes }) => [...codes]),
  };
  return finishTable(from, table, options, pace);
}
