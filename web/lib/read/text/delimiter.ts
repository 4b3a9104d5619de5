import { isComment, type Row, usualWidth } from "./head.ts";

/** In order of preference. */
const DELIMITERS = [",", ";", "\t", "|", " "];

/** How much a cell looks like a whole cell: a value does, and text that still holds a separator does not. */
function cellScore({ cells, kinds }: Row, j: number): number {
  if (kinds[j] !== "text") return 1;
  if (cells.length === 1) return /[,;\t|" ]/.test(cells[j]) ? 0.05 : 0.3;
  return /[,;\t|"]/.test(cells[j]) ? 0.1 : 0.3;
}

function splitScore(rows: readonly Row[], delimiter: string): number {
  const width = usualWidth(rows);
  let score = 0;
  for (const row of rows) {
    if (row.cells.length !== width || isComment(row)) continue;
    score += row.kinds.reduce((sum, _, j) => sum + cellScore(row, j), 0) / row.kinds.length;
  }
  // Text and dates hold spaces, so spaces have to do clearly better than any other separator.
  return delimiter === " " ? 0.8 * score : width === 1 ? score * (1 - 1e-9) : score;
}

/** The separator under which the most rows have the same number of cells, and those cells look whole. */
export function findDelimiter(text: string, split: (delimiter: string) => Row[]): { delimiter: string; rows: Row[] } {
  // A first line that Excel understands.
  const declared = /^"?sep=([\t!#-~])"?[\r\n]/i.exec(text)?.[1];
  if (declared) return { delimiter: declared, rows: split(declared).filter((row) => row.index > 0) };

  const present = DELIMITERS.filter((delimiter) => text.includes(delimiter));
  // One separator that the file lacks stands for a table of a single column.
  const absent = DELIMITERS.filter((delimiter) => !present.includes(delimiter)).slice(0, 1);
  const splits = [...present, ...absent].map((delimiter) => {
    const rows = split(delimiter);
    return { delimiter, rows, score: splitScore(rows, delimiter) };
  });
  return splits.reduce((best, next) => (next.score > best.score ? next : best));
}
