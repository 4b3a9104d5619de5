export const FORECAST_LIMITS = { horizon: 10_000, series: 2000 } as const;
