import { type ComponentChildren, type ComponentType, createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { DataTable } from "../kit/DataTable.tsx";
import { downloadCsv } from "../kit/download.ts";
import { significant } from "../kit/format.ts";
import { ErrorMessage } from "../kit/messages.tsx";
import { theme } from "../kit/theme.ts";
import { useLastingAction } from "../worker/task.ts";
import { LiveChart, type Span } from "./LiveChart.tsx";
import { legendOf } from "./legend.ts";
import { numbersOf, rowsInView } from "./numbers.ts";
import { PALETTES, type Palette } from "./palette.ts";
import { axisTitle, type ChartSpec } from "./spec.ts";

export interface Props {
  /** Also names the exported files. */
  title: string;
  /** Redrawn whenever it is a new object. */
  spec: ChartSpec;
  /** The caption. */
  children?: ComponentChildren;
}

export const describe = ({ title, spec }: Props) => `${title}: ${axisTitle(spec.y)} against ${axisTitle(spec.x)}.`;

function Legend({ spec, palette }: { spec: ChartSpec; palette: Palette }) {
  return (
    <ul class="legend" aria-label="Legend">
      {legendOf(spec, palette).map(([label, swatches]) => (
        <li key={label}>
          <svg viewBox="0 0 22 12" aria-hidden="true">
            {swatches.map(({ path, colour, filled }, index) => (
              <path key={index} d={path} fill={filled ? colour : "none"} stroke={filled ? "none" : colour} />
            ))}
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}

function Numbers({ title, spec }: Props) {
  const { length, columns } = numbersOf(spec);
  const rows = useMemo(() => rowsInView(spec), [spec]);
  const shown = columns.map(({ header, at }, place) => ({
    header,
    text: place === 0,
    cell(row: number) {
      const value = at(row);
      return typeof value === "number" ? significant(value, 6) : String(value ?? "");
    },
  }));
  const caption = `${title}: the numbers${rows.length < length ? " in view. The CSV has them all." : ""}`;
  return <DataTable caption={caption} columns={shown} rows={rows} pageSize={15} />;
}

function zoomed(spec: ChartSpec, span: Span | undefined): ChartSpec {
  if (!span) return spec;
  const { min: _min, max: _max, ...y } = spec.y;
  return { ...spec, x: { ...spec.x, ...span }, y };
}

function LiveFigure({ title, spec: whole, children }: Props) {
  const [showsNumbers, setShowsNumbers] = useState(false);
  const [span, setSpan] = useState<Span>();
  useEffect(() => setSpan(undefined), [whole.x.min, whole.x.max, whole.x.title]);
  const spec = useMemo(() => zoomed(whole, span), [whole, span]);
  const palette = PALETTES[theme.value];
  const saving = useLastingAction<void>();
  const tool = (label: string, onClick: () => void, expanded?: boolean) => (
    <button type="button" class="quiet" aria-label={`${label}: ${title}`} aria-expanded={expanded} onClick={onClick}>
      {label}
    </button>
  );

  return (
    <figure aria-label={title}>
      <div class="figure-head">
        <b>{title}</b>
        <div class="tools">
          {span && tool("Reset zoom", () => setSpan(undefined))}
          {tool("Numbers", () => setShowsNumbers(!showsNumbers), showsNumbers)}
          {tool("CSV", () => saving.run((library) => downloadCsv(title, library.chartCsv(spec))))}
          {tool("PNG", () => saving.run(async () => (await import("./png.ts")).savePng(title, spec)))}
        </div>
        <ErrorMessage error={saving.error} />
      </div>
      <Legend spec={spec} palette={palette} />
      <LiveChart spec={spec} palette={palette} description={describe({ title, spec })} onZoom={setSpan} />
      {showsNumbers && <Numbers title={title} spec={spec} />}
      {children && <figcaption>{children}</figcaption>}
    </figure>
  );
}

/** What draws a figure. A report gives `StaticFigure`, whose code no other view has to load. */
export const FigureKind = createContext<ComponentType<Props>>(LiveFigure);

export function Figure(props: Props) {
  const Kind = useContext(FigureKind);
  return <Kind {...props} />;
}
