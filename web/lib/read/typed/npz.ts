import { CredenceError } from "../../errors.ts";
import type { Pace } from "../../runtime/pace.ts";
import type { Column } from "../../types/table.ts";
import { checkShape } from "../limits.ts";
import { formatCount } from "../wording.ts";
import { type NpyArray, parseNpy } from "./npy.ts";
import { Allowance, sortedCategory, TextCodes } from "./stored.ts";

const SPLITS = ["train", "valid", "val", "test"];
const SPLIT_NAME = new RegExp(`^(.+)_(${SPLITS.join("|")})$`);

/** Arrays that are stacked, top to bottom, into the same columns. */
interface Stack {
  name: string;
  parts: NpyArray[];
  numbered: boolean;
}

function mismatch(problem: string): CredenceError {
  return new CredenceError("unsupported-format", `The arrays do not make one table: ${problem}.`);
}

function splitArray(split: string, rows: number): NpyArray {
  return { name: split, rows, columns: 1, isVector: true, type: "category", cell: () => split };
}

/** x_train, x_test, y_train and y_test become x1.., y1.. and a column that names each row's split. */
function stackSplits(arrays: NpyArray[]): Stack[] {
  const byName = new Map(arrays.map((array) => [array.name, array]));
  const splits = SPLITS.filter((split) => arrays.some((array) => array.name.endsWith(`_${split}`)));
  const stacks = [...new Set(arrays.map((array) => array.name.replace(SPLIT_NAME, "$1")))].sort().map((name) => {
    const parts = splits.map((split) => {
      const part = byName.get(`${name}_${split}`);
      if (!part) throw mismatch(`${name}_${split} is missing`);
      return part;
    });
    return { name, parts, numbered: true };
  });
  const parts = splits.map((split, k) => splitArray(split, stacks[0]?.parts[k]?.rows ?? 0));
  return [...stacks, { name: "split", parts, numbered: false }];
}

function checkStacks(stacks: Stack[]): void {
  for (const { parts } of stacks) {
    parts.forEach((part, k) => {
      const [beside = part, above = part] = [stacks[0]?.parts[k], parts[0]];
      if (part.rows !== beside.rows)
        throw mismatch(
          `${beside.name} has ${formatCount(beside.rows)} rows and ${part.name} ${formatCount(part.rows)}`,
        );
      if (part.columns !== above.columns || part.type !== above.type)
        throw mismatch(`${above.name} and ${part.name} have different columns`);
    });
  }
}

function stackedColumn(name: string, parts: NpyArray[], index: number, rowCount: number, texts: TextCodes): Column {
  const values = new Float64Array(rowCount);
  let row = 0;
  for (const part of parts) {
    for (let i = 0; i < part.rows; i++) {
      const cell = part.cell(i, index);
      values[row++] = typeof cell === "string" ? texts.codeOf(cell) : cell;
    }
  }
  const type = parts[0]?.type ?? "number";
  return type === "category" ? sortedCategory(name, values, texts.texts) : { name, type, values };
}

export async function readNpz(files: Map<string, Uint8Array>, pace: Pace): Promise<Column[]> {
  const arrays = Array.from(files, ([path, bytes]) => parseNpy(path.replace(/\.npy$/, ""), bytes));
  const stacks = arrays.every((array) => SPLIT_NAME.test(array.name))
    ? stackSplits(arrays)
    : arrays.map((array) => ({ name: array.name, parts: [array], numbered: !array.isVector }));
  checkStacks(stacks);
  const rowCount = stacks[0]?.parts.reduce((sum, part) => sum + part.rows, 0) ?? 0;
  const columnCount = stacks.reduce((sum, { parts }) => sum + (parts[0]?.columns ?? 0), 0);
  checkShape(rowCount, columnCount);

  const columns: Column[] = [];
  const allowance = new Allowance();
  for (const { name, parts, numbered } of stacks) {
    for (let j = 0; j < (parts[0]?.columns ?? 0); j++) {
      columns.push(stackedColumn(numbered ? `${name}${j + 1}` : name, parts, j, rowCount, new TextCodes(allowance)));
      await pace("Reading the columns", columns.length / columnCount);
    }
  }
  return columns;
}
