// Seeded series for the forecast's tests.
import { readFile } from "node:fs/promises";
import { readTable } from "credence";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function normals(seed) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

export const wave = (i, period) => Math.sin((2 * Math.PI * i) / period);

/** The columns t and y: a level, a season of `period` rows if given, and noise with sd 0.1. */
export function seriesAt(t, period = Infinity) {
  const noise = normals(12345);
  return { t, y: t.map((_, i) => 10 + wave(i, period) + 0.1 * noise()) };
}

export const COLUMNS = { time: "t", value: "y" };

export const bundled = async (name) => readTable(await readFile(new URL(`../../data/${name}.npz`, import.meta.url)));
