import { checkWorkbookCells, Kind, type Range, type Sheet } from "./sheet.ts";

const between = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** What one row holds beside the first cells of its merged blocks. */
function describeRow(sheet: Sheet, row: number, blocks: readonly Range[]): { filled: number; hasValues: boolean } {
  const starts = new Set(blocks.map(({ left }) => left));
  const filled = between(0, sheet.width - 1).filter((column) => sheet.kindAt(row, column) !== Kind.empty);
  const hasValues = filled.some((column) => !starts.has(column) && sheet.kindAt(row, column) !== Kind.text);
  return { filled: filled.length, hasValues };
}

/** Whether a block names the columns beneath it. A number does so only above words, as 2020 above "low" and "high". */
function isHeading(sheet: Sheet, { top, left, bottom, right }: Range): boolean {
  const beneath = between(left + 1, right).map((column) => sheet.kindAt(bottom + 1, column));
  return sheet.kindAt(top, left) === Kind.text ? beneath.some(Boolean) : beneath.includes(Kind.text);
}

/**
 * A file keeps a merged block's value in its first cell alone. This gives it to each of the block's rows, and a
 * heading to each of its columns. Titles and footnotes stay single cells, which is how they are told from the table.
 */
export function fillMerges(sheet: Sheet): void {
  const byRow = new Map<number, Range[]>();
  let covered = 0;
  for (const { top, left, bottom, right } of sheet.merges) {
    if (sheet.kindAt(top, left) === Kind.empty || !(bottom >= top && right >= left)) continue;
    const block = { top, left, bottom: Math.min(bottom, sheet.height - 1), right: Math.min(right, sheet.width - 1) };
    covered += (block.bottom - top + 1) * (block.right - left + 1);
    checkWorkbookCells("The merged cells overlap too often", covered);
    if (!byRow.has(top)) byRow.set(top, []);
    byRow.get(top)?.push(block);
  }

  const firstColumn = between(0, sheet.width - 1).find((column) => sheet.hasColumn(column));
  const filling = [...byRow].flatMap(([row, blocks]) => {
    const { filled, hasValues } = describeRow(sheet, row, blocks);
    const isTitle = ({ left, right }: Range) => filled === 1 && left === firstColumn && right > left;
    return blocks
      .filter((block) => !isTitle(block))
      .map((block) => (!hasValues && isHeading(sheet, block) ? block : { ...block, right: block.left }));
  });
  for (const { top, left, bottom, right } of filling) {
    const [kind, value] = [sheet.kindAt(top, left), sheet.valueAt(top, left)];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++)
        if (sheet.kindAt(row, column) === Kind.empty) sheet.put(row, column, kind, value);
  }
}
