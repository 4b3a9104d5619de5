import { isValue } from "./cells.ts";
import { isComment, type Row, usualWidth } from "./head.ts";

/** In order of preference. */
const DELIMITERS = [",", ";", "\t", "|", " "];

/** How much a cell looks like a whole cell: a value does, and text that still holds a separator does not. */
function cellScore({ cells, kinds }: Row, j: number): number {
  // Nobody types a tab into a cell, so this one was cut out of two.
  if (cells[j].includes("\t")) return 0;
  if (kinds[j] !== "text") return 1;
  if (/^[,;|\s]+$/.test(cells[j])) return 0;
  if (cells.length === 1) return /[,;\t|" ]/.test(cells[j]) ? 0.05 : 0.3;
  return /[,;\t|"]/.test(cells[j]) ? 0.1 : 0.3;
}

function plausibility(rows: readonly Row[], delimiter: string, width: number): number {
  if (width === 1) {
    // Under a header with commas, "1,2" is two numbers. A tie also goes to more columns.
    return rows.some((row) => row.kinds[0] === "text" && row.cells[0].includes(",") && !isComment(row))
      ? 0.5
      : 1 - 1e-9;
  }
  // Rows that overflow suggest tabs that were doubled to line columns up, which splitting at spaces takes in its stride.
  if (delimiter === "\t" && rows.some((row) => row.cells.slice(width).some(Boolean))) return 0.7;
  if (delimiter !== " ") return 1;
  // Text and dates hold spaces, so spaces have to do clearly better than any other separator.
  return rows.some((row) => row.kinds.some(isValue)) || rows.every((row) => row.cells.length === width) ? 0.8 : 0.1;
}

function splitScore(rows: readonly Row[], delimiter: string): number {
  const width = usualWidth(rows);
  let score = 0;
  for (const row of rows) {
    if (row.cells.length !== width || isComment(row)) continue;
    score += row.kinds.reduce((sum, _, j) => sum + cellScore(row, j), 0) / row.kinds.length;
  }
  return score * plausibility(rows, delimiter, width);
}

/** The separator under which the most rows have the same number of cells, and those cells look whole. */
export function findDelimiter(text: string, split: (delimiter: string) => Row[]): { delimiter: string; rows: Row[] } {
  // A first line that Excel understands.
  const declared = /^"?sep=([\t!#-~])"?[\r\n]/i.exec(text)?.[1];
  if (declared) return { delimiter: declared, rows: split(declared).filter((row) => row.index > 0) };

  const present = DELIMITERS.filter(
    (delimiter) => text.includes(delimiter) || (delimiter === " " && text.includes("\t")),
  );
  // One separator that the file lacks stands for a table of a single column.
  const absent = DELIMITERS.filter((delimiter) => !present.includes(delimiter)).slice(0, 1);
  const splits = [...present, ...absent].map((delimiter) => {
    const rows = split(delimiter);
    return { delimiter, rows, score: splitScore(rows, delimiter) };
  });
  return splits.reduce((best, next) => (next.score > best.score ? next : best));
}
