import type { Chart } from "chart.js";
import { FONT_FAMILY, type Palette } from "./palette.ts";
import type { Guide } from "./spec.ts";

const MARGIN = 5;
const LINE_HEIGHT = 16;

export function drawGuides({ ctx, chartArea: area, scales }: Chart, guides: Guide[], palette: Palette): void {
  ctx.save();
  ctx.font = `12px ${FONT_FAMILY}`;
  ctx.textBaseline = "top";
  ctx.fillStyle = palette.text;
  ctx.lineJoin = "round";
  let row = 0;
  for (const { axis, value, label = "" } of guides) {
    const scale = scales[axis];
    if (!scale || !(value >= scale.min && value <= scale.max)) continue;
    const at = Math.round(scale.getPixelForValue(value)) + 0.5;
    Object.assign(ctx, { strokeStyle: palette.text, lineWidth: 1 }).setLineDash([3, 3]);
    ctx.stroke(new Path2D(axis === "x" ? `M${at} ${area.top}V${area.bottom}` : `M${area.left} ${at}H${area.right}`));

    const width = ctx.measureText(label).width + MARGIN;
    const beside = at + width > area.right ? at - width : at + MARGIN;
    const [x, y] = axis === "x" ? [beside, area.top + 2 + LINE_HEIGHT * row++] : [area.right - width, at - LINE_HEIGHT];
    Object.assign(ctx, { strokeStyle: palette.paper, lineWidth: 3 }).setLineDash([]);
    ctx.strokeText(label, x, y);
    ctx.fillText(label, x, y);
  }
  ctx.restore();
}
