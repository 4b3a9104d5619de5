import { legendOf } from "./legend.ts";
import { FONT_FAMILY, PALETTES } from "./palette.ts";
import { Plot } from "./plot.ts";
import { type ChartSpec, DEFAULT_HEIGHT } from "./spec.ts";

export const FULL_WIDTH = 760;
const DENSITY = 2;
const MARGIN = 12;
const ROW = 22;
const palette = PALETTES.light;

/** Draws the legend from `top` down, wrapping as needed, and returns where it ends. */
function drawLegend(context: CanvasRenderingContext2D, spec: ChartSpec, top: number, right: number): number {
  context.font = `13px ${FONT_FAMILY}`;
  let [x, y] = [MARGIN, top];
  for (const [label, swatches] of legendOf(spec, palette)) {
    const width = 46 + context.measureText(label).width;
    if (x > MARGIN && x + width > right) [x, y] = [MARGIN, y + ROW];
    context.save();
    context.translate(x, y);
    for (const { path, colour, filled } of swatches) {
      Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 });
      context[filled ? "fill" : "stroke"](new Path2D(path));
    }
    context.fillStyle = palette.ink;
    context.fillText(label, 28, 11);
    context.restore();
    x += width;
  }
  return y + ROW;
}

/** The chart with its legend, on white, at the same size whatever the screen. */
export function chartImage(spec: ChartSpec, title?: string, width = FULL_WIDTH): HTMLCanvasElement {
  const height = spec.height ?? DEFAULT_HEIGHT;
  const chart = Object.assign(document.createElement("canvas"), { width: width - 2 * MARGIN, height });
  const plot = new Plot(chart);
  plot.draw(spec, palette, { responsive: false, devicePixelRatio: DENSITY, events: [] });

  const image = document.createElement("canvas");
  const context = image.getContext("2d") as CanvasRenderingContext2D;
  const legendTop = title ? MARGIN + ROW + 6 : MARGIN;
  const chartTop = drawLegend(context, spec, legendTop, width);
  Object.assign(image, { width: DENSITY * width, height: DENSITY * (chartTop + height + MARGIN) });
  context.scale(DENSITY, DENSITY);
  context.fillStyle = palette.paper;
  context.fillRect(0, 0, image.width, image.height);
  Object.assign(context, { fillStyle: palette.ink, font: `600 16px ${FONT_FAMILY}` });
  context.fillText(title ?? "", MARGIN, MARGIN + 14, width - 2 * MARGIN);
  drawLegend(context, spec, legendTop, width);
  context.drawImage(chart, MARGIN, chartTop, width - 2 * MARGIN, height);
  plot.destroy();
  return image;
}
