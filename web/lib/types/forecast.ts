import type { Control, Note } from "./common.ts";
import type { Column } from "./table.ts";

/** A date column made from several others. */
export interface JoinedTime extends Column {
  parts: string[];
}

export interface ForecastOptions extends Control {
  /** A column of dates or numbers, or a name from `joinedTimes`. */
  time: string;
  /** A column of numbers. */
  value: string;
  /** How many steps to forecast. The step is found from the times. */
  horizon: number;
  /**
   * The length of the season: in steps for dates, and in the column's own units for numbers. By default, dates and
   * decimal years get the calendar's seasons and other numbers get none.
   */
  period?: number | "none";
  /** The probability inside the band; 0.95 by default. */
  level?: number;
  seed?: number;
}

/** The distribution of a new reading at each time. `lower` and `upper` bound the central band. */
export interface Bands {
  /** A date is milliseconds since 1970 UTC. */
  time: Float64Array;
  mean: Float64Array;
  median: Float64Array;
  sd: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
}

/** One of the models that a forecast averages. */
export interface ForecastStructure {
  /** What is modelled: the values, their square roots or their logarithms. */
  scale: "raw" | "root" | "log";
  /** No slope, a constant one, one that wanders, or one that changes steadily. */
  trend: "level" | "straight" | "curved" | "accelerating";
  /** Whether departures from the trend carry on and fade, or come round. */
  swing: "momentum" | "cycle";
  seasonal: boolean;
  /** Its share of the forecast. */
  weight: number;
  /** The log marginal likelihood of the readings that the scales were learnt from. */
  evidence: number;
}

/** The readings in time order, taken apart by the heaviest structure: observed = trend + season + remainder. */
export interface Components {
  time: Float64Array;
  observed: Float64Array;
  trend: Float64Array;
  season: Float64Array;
  remainder: Float64Array;
}

export interface Forecast extends Bands {
  timeType: "date" | "number";
  /** "month", "weekday", "15 minutes", or the step of a column of numbers, such as "0.5". */
  step: string;
  /** The seasons that were tried, with their periods in steps. */
  seasons: { name: "day" | "week" | "year" | "given"; period: number }[];
  /** Heaviest first. */
  structures: ForecastStructure[];
  components: Components;
  /** The options as used. */
  settings: Pick<ForecastOptions, "time" | "value" | "horizon" | "period"> & { level: number; seed: number };
  notes: Note[];
}

export interface BacktestOptions extends ForecastOptions {
  /** How many origins to roll back from the end (5 by default), or the number of readings that each learns from. */
  origins?: number | readonly number[];
}

export interface ForecastScore {
  count: number;
  /** The continuous ranked probability score of a normal with the forecast's mean and sd. Lower is better. */
  crps: number;
  rmse: number;
  /** The share of readings inside the band. */
  coverage: number;
}

/** One forecast from the past, at the times of the readings that followed within the horizon. */
export interface BacktestOrigin extends Bands {
  /** The number of readings learnt from, and the time of the last. */
  size: number;
  end: number;
  observed: Float64Array;
  naiveMean: Float64Array;
  model: ForecastScore;
  naive: ForecastScore;
}

export interface Backtest {
  origins: BacktestOrigin[];
  /** Over all origins. */
  model: ForecastScore;
  /** The same for the seasonal naive forecast, which repeats the reading `naiveLag` steps before. */
  naive: ForecastScore;
  naiveLag: number;
  notes: Note[];
}
