// pandas, polars and R write Parquet through Arrow, which adds its own schema as a FlatBuffer. Only that says which
// columns were factors, whose levels have an order.
import { viewOf } from "../bytes.ts";
import { checkShape } from "../limits.ts";

const [MESSAGE_HEADER, SCHEMA_FIELDS, FIELD_DICTIONARY] = [2, 1, 4];

/** Whether each of the top-level columns was a factor. */
export function factorColumns(base64: string): boolean[] {
  const view = viewOf(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  const follow = (at: number) => at + view.getUint32(at, true);
  /** Where a table's field points, or 0 if it is absent. */
  const field = (table: number, index: number) => {
    const layout = table - view.getInt32(table, true);
    const offset = 4 + 2 * index < view.getUint16(layout, true) ? view.getUint16(layout + 4 + 2 * index, true) : 0;
    return offset && follow(table + offset);
  };
  // The message follows its length, and since Arrow 0.15 a marker before that.
  const message = follow(view.getInt32(0, true) === -1 ? 8 : 4);
  const fields = field(field(message, MESSAGE_HEADER), SCHEMA_FIELDS);
  const length = view.getUint32(fields, true);
  checkShape(0, length);
  return Array.from({ length }, (_, j) => field(follow(fields + 4 + 4 * j), FIELD_DICTIONARY) !== 0);
}
