import type { Column, ColumnConventions, ColumnType, DateOrder, MissingCodes, ReadOptions } from "../../types/table.ts";
import type { FileDecimal } from "./decimal.ts";

/** The column of the same name in an earlier table. */
export type EarlierColumn = Pick<Column, "type" | "levels"> & Partial<ColumnConventions>;

/** What the options say about one column. */
export interface ColumnRules {
  name: string;
  /** The type that the user asked for. */
  type?: ColumnType;
  like?: EarlierColumn;
  missing: MissingCodes;
  /** Undefined if the user has not said. */
  notMissing?: MissingCodes;
  decimal: FileDecimal;
  dateOrder?: DateOrder;
  firstYear?: number;
}

const own = <Value>(record: Readonly<Record<string, Value>> | undefined, name: string): Value | undefined =>
  record && Object.hasOwn(record, name) ? record[name] : undefined;

/** An empty column, or one that is text only until a doubt is settled, sets no example. */
const setsExample = ({ awaits, strayFrom, values }: Column): boolean =>
  !awaits && !strayFrom && values.some((value) => !Number.isNaN(value));

export function columnRules(names: readonly string[], options: ReadOptions, decimal: FileDecimal): ColumnRules[] {
  const { missing = [], like: table } = options;
  const columns = new Map(table?.columns.map((column) => [column.name, column]));
  const conventions = new Map(table?.conventions?.columns.map((column) => [column.name, column]));
  return names.map((name) => {
    const [column, earlier] = [columns.get(name), conventions.get(name)];
    const codes = Array.isArray(missing) ? missing : own(missing as Record<string, MissingCodes>, name);
    const ownMark = decimal.basis !== "given" && decimal.mark === table?.conventions?.decimal && earlier?.decimal;
    return {
      name,
      type: own(options.types, name),
      like: column && setsExample(column) ? { ...earlier, type: column.type, levels: column.levels } : undefined,
      missing: [...(earlier?.missing ?? []), ...(codes ?? [])],
      notMissing: own(options.notMissing, name) ?? earlier?.notMissing,
      decimal: ownMark ? { ...decimal, mark: ownMark, basis: "seen" } : decimal,
      dateOrder: options.dateOrder ?? earlier?.dateOrder,
      firstYear: own(options.firstYear, name) ?? earlier?.firstYear,
    };
  });
}
