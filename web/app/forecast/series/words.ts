import type { Forecast } from "credence";
import { format } from "../../kit/index.ts";

export function timeName({ timeType, step }: Forecast, time: number): string {
  if (timeType === "number") return format.significant(time, 7);
  const date = format.date(time);
  return /month|quarter|year/.test(step) && date.endsWith("-01")
    ? new Date(time).toLocaleDateString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" })
    : date;
}

/** "24 months", or "24 steps of 15 minutes". */
export function stepsName({ step }: Forecast, count: number): string {
  if (step === "1") return format.plural(count, "step");
  return /^[a-z]+$/.test(step) ? format.plural(count, step) : `${format.plural(count, "step")} of ${step}`;
}

export function seasonsName(forecast: Forecast): string {
  const names = { day: "daily", week: "weekly", year: "yearly" };
  const [first, second] = forecast.seasons;
  if (first?.name === "given") return `a season of ${stepsName(forecast, first.period)}`;
  const listed = format.list(forecast.seasons.map(({ name }) => names[name as keyof typeof names]));
  return second ? `${listed} seasons` : `a ${listed} season`;
}
