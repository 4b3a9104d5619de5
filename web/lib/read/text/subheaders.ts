// Rows that survey tools and data libraries write under the names, and that can pass for data.
import type { Body } from "./body.ts";
import type { Row } from "./head.ts";

const ROWS_SEARCHED = 4;
/** Types, as Orange and tibbles have them; the tags of HXL; and the widths of RDB. */
const DESCRIPTORS = [
  /^<?(?:str(?:ing)?|text|char(?:acter)?|chr|int(?:eger|\d\d)?|float(?:\d\d)?|double|dbl|num(?:ber|eric)?|bool(?:ean)?|lgl|date(?:time)?|time|dttm|factor|fct|object|categor(?:y|ical)|continuous|discrete|nominal|class|meta|ignore)>?$/i,
  /^#(?![a-f]+$)[a-z]\w*(?: ?\+\w+)*$/i,
  /^\d+[sdn]$/,
];

const filledOf = ({ cells }: Row): string[] => cells.filter(Boolean);

const isQualtrics = ({ cells }: Row): boolean => cells.some((cell) => /^\{\s*["']ImportId["']/.test(cell));

const isSurveyMonkey = ({ cells, kinds }: Row, body: Body): boolean =>
  cells.includes("Open-Ended Response") ||
  (cells[0] === "" && cells.includes("Response") && !kinds.includes("number") && !body.isLevel("Response"));

/** Under names on several levels, pandas gives the name of the index a row of its own. */
const isIndexName = (row: Row, above: readonly Row[]): boolean =>
  row.cells[0] !== "" &&
  filledOf(row).length === 1 &&
  above.every(({ cells, kinds }) => cells[0] === "" && kinds[1] === "text");

const isDescriptors = (row: Row): boolean =>
  DESCRIPTORS.some((pattern) => filledOf(row).every((cell) => pattern.test(cell)));

/** The questions themselves, under their short names. */
const isWording = (row: Row): boolean =>
  row.cells.some((cell) => /^Response ?ID$/i.test(cell)) ||
  2 * filledOf(row).filter((cell) => /\w.*\?/.test(cell)).length > filledOf(row).length;

/** Finds such rows at or below `rows[top]`. Gives the places of the row of names and of the first row after them. */
export function findSubheaders(
  rows: readonly Row[],
  top: number,
  body: Body,
): { names: number; end: number } | undefined {
  const near = rows.slice(top, top + ROWS_SEARCHED);
  const ids = near.findIndex(isQualtrics);
  if (ids > 0) return { names: top + Math.max(0, ids - 2), end: top + ids + 1 };

  if (near.length > 3 && isIndexName(near[2], near.slice(0, 2))) return { names: top + 1, end: top + 3 };

  const isSubheader = (row: Row, i: number) => {
    const isDescription = isDescriptors(row) || (i === 0 && isWording(row) && near.length > 2 && !isWording(near[2]));
    return (
      isSurveyMonkey(row, body) || (isDescription && body.recurringCells(row) === 0 && !row.kinds.includes("number"))
    );
  };
  const count = near.slice(1).findIndex((row, i) => !isSubheader(row, i));
  return count > 0 && filledOf(near[1]).length > 1 ? { names: top, end: top + 1 + count } : undefined;
}
