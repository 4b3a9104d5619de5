import {
  BarController,
  BarElement,
  Chart,
  type ChartDataset,
  type ChartOptions,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
} from "chart.js";
import { describeValue, scaleOf } from "./axes.ts";
import { datasetsOf } from "./datasets.ts";
import { drawGuides } from "./guides.ts";
import { FONT_FAMILY, type Palette } from "./palette.ts";
import type { ChartSpec } from "./spec.ts";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(LinearScale, LogarithmicScale, Filler, Tooltip);
Chart.defaults.font.family = FONT_FAMILY;

function optionsOf(spec: ChartSpec, palette: Palette, extra: ChartOptions): ChartOptions {
  const hasBars = spec.series.some(({ kind }) => kind === "bars");
  const hasCurves = spec.series.some(({ kind }) => kind === "line" || kind === "lines" || kind === "band");
  const x = {
    ...scaleOf(spec.x, "x", palette),
    offset: hasBars && !spec.x.categories,
    grace: hasCurves || hasBars ? 0 : "6%",
  };
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: 6, right: 8 }, autoPadding: false },
    interaction: { mode: "nearest", intersect: false },
    scales: { x, y: { ...scaleOf(spec.y, "y", palette), beginAtZero: hasBars } },
    ...extra,
    plugins: {
      filler: { drawTime: "beforeDatasetDraw" },
      tooltip: {
        displayColors: false,
        filter: (_, index) => index === 0,
        callbacks: {
          title: ([item]) => item?.dataset.label ?? "",
          label: ({ parsed }) =>
            (["x", "y"] as const).map((axis) => `${spec[axis].title}: ${describeValue(spec[axis], parsed[axis] ?? 0)}`),
        },
      },
      ...extra.plugins,
    },
  } as ChartOptions;
}

/** A Chart.js chart that is redrawn in place from a spec. */
export class Plot {
  readonly #canvas: HTMLCanvasElement;
  #chart: Chart | undefined;
  #decorate: (chart: Chart) => void = () => {};

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  draw(spec: ChartSpec, palette: Palette, extra: ChartOptions = {}): void {
    this.#decorate = (chart) => drawGuides(chart, spec.guides ?? [], palette);
    const datasets = datasetsOf(spec, palette) as ChartDataset[];
    const options = optionsOf(spec, palette, extra);
    if (!this.#chart) {
      const plugins = [{ id: "guides", afterDatasetsDraw: (chart: Chart) => this.#decorate(chart) }];
      this.#chart = new Chart(this.#canvas, { type: "line", data: { datasets }, options, plugins }) as Chart;
      return;
    }
    // Chart.js keeps a dataset's elements only while it is the same object.
    const old = this.#chart.data.datasets;
    this.#chart.data.datasets = datasets.map((dataset, index) => {
      const previous = old[index];
      const isAlike = previous && String(Object.keys(previous)) === String(Object.keys(dataset));
      return isAlike ? Object.assign(previous, dataset) : dataset;
    });
    this.#chart.options = options;
    this.#chart.update();
  }

  destroy(): void {
    this.#chart?.destroy();
  }
}
