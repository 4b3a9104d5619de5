// The series that the forecast is scored on, each cut into a past and the readings that followed.
import { readFileSync } from "node:fs";
import { addUp, joinedTimes, readTable } from "credence";
import { bundled, column } from "./data.mjs";

/**
 * `time` and the predictors run on through the horizon.
 * @typedef {object} Case
 * @property {number[]} time
 * @property {number[]} value
 * @property {number[]} following
 * @property {Record<string, number[]>} predictors
 * @property {number} horizon
 * @property {number} season
 */

/** @typedef {Pick<Case, "time" | "value" | "predictors" | "season">} Whole */

/** @param {Whole} whole @param {number} horizon @param {number[]} sizes @returns {Case[]} */
const rollingOrigins = ({ time, value, predictors, season }, horizon, sizes) =>
  sizes.map((size) => ({
    time: time.slice(0, size + horizon),
    value: value.slice(0, size),
    following: value.slice(size, size + horizon),
    predictors: Object.fromEntries(Object.entries(predictors).map(([name, x]) => [name, x.slice(0, size + horizon)])),
    horizon,
    season,
  }));

/** @param {number} first @param {number} step @param {number} count */
const spaced = (first, step, count) => Array.from({ length: count }, (_, i) => first + step * i);

/** @param {string} name @param {string} value @returns {Promise<Whole>} */
async function monthly(name, value) {
  const table = await bundled(name);
  return {
    time: [...column(table, "month").values],
    value: [...column(table, value).values],
    predictors: {},
    season: 12,
  };
}

export const maunaLoa = async () => rollingOrigins(await monthly("mauna_loa", "co2"), 60, spaced(360, 60, 7));
export const airPassengers = async () =>
  rollingOrigins(await monthly("air_passengers", "passengers"), 24, spaced(72, 12, 5));

/**
 * A line of JSON for each series: { perYear, past, future, theta }.
 * @param {string} file
 * @returns {(Case & { theta: number[] })[]}
 */
export function competition(file) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => {
    const { perYear, past, future, theta } = JSON.parse(line);
    const time = spaced(0, 12 / perYear, past.length + future.length).map((month) => Date.UTC(1980, month));
    return { time, value: past, following: future, predictors: {}, horizon: future.length, season: perYear, theta };
  });
}

/**
 * UCI's Seoul bike rentals, by hour and by day, without the days on which the service was shut.
 * @param {string} file
 */
export async function seoulBikes(file) {
  const table = await readTable(readFileSync(file));
  const cells = (/** @type {string} */ start) =>
    column(table, table.columns.find(({ name }) => name.startsWith(start))?.name ?? start);
  /** @param {string} start @param {string} level */
  const is = (start, level) => cells(start).values.map((code) => Number(cells(start).levels?.[code] === level));
  const hourly = {
    time: Array.from(joinedTimes(table)[0].values, (time) => new Date(time)),
    rented: cells("Rented").values,
    running: is("Functioning", "Yes"),
    holiday: is("Holiday", "Holiday"),
    warmth: cells("Temperature").values,
    humidity: cells("Humidity").values,
    raining: cells("Rainfall").values.map((rain) => Number(rain > 0)),
  };
  const byDay = addUp(hourly, { time: "time", value: "rented", per: "day" });
  const daily = Object.fromEntries(byDay.columns.map(({ name, values }) => [name, values]));

  /** @param {Record<string, ArrayLike<number | Date>>} columns @param {number} season @returns {Whole} */
  const whileRunning = (columns, season) => {
    const kept = (/** @type {string} */ name) =>
      Array.from(columns[name], Number).filter((_, row) => columns.running[row] === 1);
    const [holiday, warmth, humidity, raining] = ["holiday", "warmth", "humidity", "raining"].map(kept);
    const predictors = { holiday, warmth, warmthSquared: warmth.map((degrees) => degrees ** 2), humidity, raining };
    return { time: kept("time"), value: kept("rented"), predictors, season };
  };
  return {
    daily: rollingOrigins(whileRunning(daily, 7), 14, spaced(120, 14, 16)),
    hourly: rollingOrigins(whileRunning(hourly, 24), 168, spaced(120 * 24, 30 * 24, 8)),
  };
}
