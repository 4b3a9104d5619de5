import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count } from "./format.ts";
import { useIsStatic } from "./static.ts";

export interface TableColumn<Row> {
  header: ComponentChildren;
  /** Names a stacked cell, where the header is more than text. */
  label?: string;
  cell(row: Row, index: number): ComponentChildren;
  /** Aligned left. Other columns are numbers, aligned right. */
  text?: boolean;
}

interface Props<Row> {
  caption: string;
  /** The first one names its row. */
  columns: TableColumn<Row>[];
  /** Only one page is read, so `{ length: n }` and cells that use their index can show a table of any size. */
  rows: ArrayLike<Row>;
  highlight?(row: Row, index: number): boolean;
  pageSize?: number;
  /** Whether, on a phone, each row becomes a block of labelled values. Unless given, that depends on the columns' number. */
  stacks?: boolean;
}

const MOST_ON_PHONE = 4;

export function DataTable<Row>({ caption, columns, rows, highlight, pageSize = 50, stacks }: Props<Row>) {
  const [requestedPage, setPage] = useState(0);
  const isStatic = useIsStatic();
  const size = isStatic ? Math.max(1, rows.length) : pageSize;
  const lastPage = Math.max(0, Math.ceil(rows.length / size) - 1);
  const page = Math.min(requestedPage, lastPage);
  const first = page * size;
  const shown = Array.from({ length: Math.min(size, rows.length - first) }, (_, offset) => first + offset);
  const alignment = (column: TableColumn<Row>) => (column.text ? undefined : "number");

  return (
    <div class={(stacks ?? columns.length > MOST_ON_PHONE) ? "table stacks" : "table"}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table */}
      <div class="scroller" tabIndex={0}>
        <table>
          <caption>{caption}</caption>
          <thead>
            <tr>
              {columns.map((column, place) => (
                <th key={place} scope="col" class={alignment(column)}>
                  {column.header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((index) => (
              <tr key={index} class={highlight?.(rows[index] as Row, index) ? "highlight" : undefined}>
                {columns.map((column, place) => {
                  const Cell = place === 0 ? "th" : "td";
                  return (
                    <Cell
                      key={place}
                      scope={place === 0 ? "row" : undefined}
                      class={alignment(column)}
                      data-header={typeof column.header === "string" ? column.header : column.label}
                    >
                      {column.cell(rows[index] as Row, index)}
                    </Cell>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {lastPage > 0 && (
        <div class="pager">
          <button type="button" class="quiet" disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous
          </button>
          <span role="status">
            Rows {count(first + 1)} to {count(first + shown.length)} of {count(rows.length)}
          </span>
          <button type="button" class="quiet" disabled={page === lastPage} onClick={() => setPage(page + 1)}>
            Next
          </button>
        </div>
      )}
    </div>
  );
}
