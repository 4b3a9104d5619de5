import type { Theme } from "../kit/theme.ts";
import type { Colour, Series } from "./spec.ts";

export type Palette = Record<Colour | "grid" | "text" | "paper", string>;

/** Okabe and Ito's colour-blind-safe hues, adjusted in lightness to stand out on each background. */
export const PALETTES: Record<Theme, Palette> = {
  light: {
    blue: "#0072b2",
    orange: "#d98200",
    green: "#009e73",
    purple: "#bb5f98",
    red: "#c94f00",
    sky: "#3f9fd8",
    grey: "#8a8f98",
    ink: "#1f2328",
    grid: "#eceae4",
    text: "#585e66",
    paper: "#ffffff",
  },
  dark: {
    blue: "#56b4e9",
    orange: "#f0a830",
    green: "#35c79c",
    purple: "#de94c0",
    red: "#f47d3c",
    sky: "#b0dcf7",
    grey: "#858c96",
    ink: "#e7e6e2",
    grid: "#272b31",
    text: "#a6acb5",
    paper: "#15171a",
  },
};

const ORDER: Colour[] = ["blue", "orange", "green", "purple", "red", "sky", "grey", "ink"];
const OPACITY: Partial<Record<Series["kind"], number>> = { band: 0.3, lines: 0.35, bars: 0.8 };

export function colourOf(series: Series, index: number, palette: Palette): string {
  const alpha = Math.round(255 * (series.opacity ?? OPACITY[series.kind] ?? 1));
  return palette[series.colour ?? ORDER[index % ORDER.length] ?? "ink"] + alpha.toString(16).padStart(2, "0");
}

export const FONT_FAMILY = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif';
