import type { Axis, Values } from "./spec.ts";

/** More marks than this cannot be told apart, and only slow the drawing. */
const MOST_MARKS = 3000;

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, offset) => from + offset);

/** Of each run of neighbours, the first, the lowest and the highest, so that no spike is lost. */
function keepExtremes(from: number, to: number, y: Values): number[] {
  if (to - from <= MOST_MARKS) return range(from, to);
  const run = Math.ceil((3 * (to - from)) / MOST_MARKS);
  const kept: number[] = [];
  for (let start = from; start < to; start += run) {
    let [low, high] = [start, start];
    for (let index = start; index < Math.min(to, start + run); index++) {
      const value = y[index] as number;
      if (value < (y[low] as number) || Number.isNaN(y[low])) low = index;
      if (value > (y[high] as number) || Number.isNaN(y[high])) high = index;
    }
    kept.push(...new Set([start, Math.min(low, high), Math.max(low, high)]));
  }
  return kept.at(-1) === to - 1 ? kept : [...kept, to - 1];
}

/** The indices to draw of a curve: those in view and one beyond each edge, thinned if there are many. */
export function thinCurve(x: Values, y: Values, { min = -Infinity, max = Infinity }: Axis): number[] {
  let [from, to] = [0, x.length];
  while (from + 1 < to && (x[from + 1] as number) <= min) from++;
  while (to - 2 > from && (x[to - 2] as number) >= max) to--;
  return keepExtremes(from, to, y);
}

/** The indices to draw of a scatter: those in view, and of many, an even spread with the lowest and highest. */
export function thinScatter(x: Values, y: Values, { min = -Infinity, max = Infinity }: Axis): number[] {
  const inView: number[] = [];
  for (let index = 0; index < x.length; index++) {
    if ((x[index] as number) >= min && (x[index] as number) <= max && Number.isFinite(y[index])) inView.push(index);
  }
  if (inView.length <= MOST_MARKS) return inView;
  const extreme = (sign: number) => inView.reduce((a, b) => (sign * ((y[b] as number) - (y[a] as number)) > 0 ? b : a));
  // A jittered stride, since a fixed one could lock on to a season in the data.
  const stride = inView.length / MOST_MARKS;
  const spread = range(0, MOST_MARKS).map((k) => inView[Math.floor((k + ((k * Math.SQRT2) % 1)) * stride)] as number);
  return [...new Set([...spread, extreme(-1), extreme(1)])];
}
