export { Figure } from "./Figure.tsx";
export type { Axis, ChartSpec, Colour, Guide, Series } from "./spec.ts";
