import { type CellKind, isValue } from "./cells.ts";
import { isComment, type Row, usualWidth } from "./head.ts";

const ROWS_THAT_SET_KINDS = 60;

function commonestKind(kinds: CellKind[]): CellKind {
  const counts = new Map<CellKind, number>();
  for (const kind of kinds) if (kind !== "missing") counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] >= best[1] ? next : best), ["missing", 0])[0];
}

const numbersIn = ({ cells, kinds }: Row): number[] => cells.filter((_, j) => kinds[j] === "number").map(Number);

/** The cells of a header, without the "#" or "Data:" that may open a line of names separated by spaces. */
export function headerCells({ cells }: Row, width: number): string[] {
  if (cells.length === width + 1 && /^(?:#+|\/\/|%|\w+:)$/.test(cells[0])) return cells.slice(1);
  return [cells[0].replace(/^#+ (?!of\b)/, ""), ...cells.slice(1)];
}

/** What the rows of data look like, for judging the rows above them. */
export class Body {
  readonly width: number;
  private readonly isSpaced: boolean;
  private readonly rows: Row[];
  /** Each column's usual kind of cell. */
  private readonly kinds: CellKind[];
  private readonly usedColumns: number;

  constructor(rows: readonly Row[], delimiter: string) {
    this.width = usualWidth(rows);
    this.isSpaced = delimiter === " ";
    const full = rows.filter((row) => row.cells.length === this.width && !isComment(row));
    this.rows = full.slice(
      Math.max(
        0,
        full.findIndex((row) => row.kinds.some(isValue)),
      ),
    );
    const last = this.rows.slice(-ROWS_THAT_SET_KINDS);
    this.kinds = (last[0]?.kinds ?? []).map((_, j) => commonestKind(last.map((row) => row.kinds[j])));
    this.usedColumns = this.kinds.filter((kind) => kind !== "missing").length;
  }

  get valueColumns(): number {
    return this.kinds.filter(isValue).length;
  }

  /** In the columns of values: how many of a row's cells are of the usual kind, and which are something else. */
  private compare(row: Row): { matches: number; clashes: string[] } {
    const judged = (j: number) => isValue(this.kinds[j] ?? "missing") && (row.kinds[j] ?? "missing") !== "missing";
    return {
      matches: row.kinds.filter((kind, j) => judged(j) && kind === this.kinds[j]).length,
      clashes: row.cells.filter((_, j) => judged(j) && row.kinds[j] !== this.kinds[j]),
    };
  }

  private fits(row: Row): boolean {
    const { length } = row.cells;
    return !isComment(row) && (this.isSpaced ? length === this.width : length >= Math.min(2, this.width));
  }

  /** How many of a row's texts appear again in their own columns, as levels do and names do not. */
  recurringCells(row: Row): number {
    const others = this.rows.filter((other) => String(other.cells) !== String(row.cells));
    const recurs = (j: number) => others.some((other) => other.cells[j] === row.cells[j]);
    return row.kinds.filter((kind, j) => kind === "text" && recurs(j)).length;
  }

  /** Whether a text is in more than one row. */
  isLevel(text: string): boolean {
    return this.rows.filter(({ cells }) => cells.includes(text)).length > 1;
  }

  isCleanData(row: Row): boolean {
    const { matches, clashes } = this.compare(row);
    return this.fits(row) && matches > 0 && clashes.length === 0;
  }

  /** Also a row whose values are missing or mistyped. */
  isPlausibleData(row: Row): boolean {
    if (!this.fits(row) || (row.cells.length < this.width && this.compare(row).matches === 0)) return false;
    const { matches, clashes } = this.compare(row);
    return matches > 0 || clashes.every((cell) => /^[-+<>~]?\d/.test(cell)) || this.recurringCells(row) > 0;
  }

  isWide(row: Row): boolean {
    const cells = headerCells(row, this.width);
    // R leaves the column of row names without a name.
    if (this.isSpaced && isComment(row)) return cells.length === this.width && row.cells.length > this.width;
    if (this.isSpaced) return cells.length === this.width || cells.length === this.width - 1;
    const filled = cells.filter(Boolean).length;
    return 2 * filled > this.usedColumns || (this.usedColumns === 2 && this.labelsValues(row));
  }

  labelsValues(row: Row): boolean {
    if (this.isSpaced) return false;
    const unnamedFirst =
      row.cells.length === this.width - 1 && this.rows.every((other, i) => other.cells[0] === `${i + 1}`);
    return unnamedFirst || (row.cells[0] === "" && this.compare(row).clashes.length > 0);
  }

  isClearHeader(row: Row): boolean {
    const names = row.cells.filter(Boolean);
    const isDistinct = new Set(names).size === names.length;
    return this.fits(row) && this.isWide(row) && isDistinct && !this.isPlausibleData(row);
  }

  /** Names such as "id, 2019, 2020" or "1st, 2nd", against a first row of data with a slip in it. */
  isHeaderWithNumbers(row: Row): boolean {
    const { matches, clashes } = this.compare(row);
    const isRising = numbersIn(row).every((number, i, all) => i === 0 || number > all[i - 1]);
    return clashes.length > 0 && this.isWide(row) && (clashes.length >= matches || isRising);
  }

  /** Names that are evenly spaced numbers (years, wavelengths, or 0, 1, 2) above rows that are not. */
  isHeaderOfNumbers(row: Row): boolean {
    const isEvenlySpaced = (numbers: number[]) =>
      numbers.length > 1 &&
      numbers.every((n, i) => i === 0 || (n > numbers[0] && n - numbers[i - 1] === numbers[1] - numbers[0]));
    const areYears = (numbers: number[]) => numbers.every((n) => Number.isInteger(n) && n >= 1800 && n <= 2200);
    const names = numbersIn(row);
    const others = this.rows.filter((other) => other !== row).map(numbersIn);
    if (!isEvenlySpaced(names) || others.length === 0) return false;
    if (areYears(names)) return !others.some((numbers) => areYears(numbers) && numbers.length > 0);
    const isOutOfPlace =
      names.length > 4 || (names[0] === 0 && !others.some((numbers) => numbers.every(Number.isInteger)));
    return isOutOfPlace && !others.some(isEvenlySpaced);
  }
}
