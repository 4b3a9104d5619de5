// What a user of the package might write. It runs unchanged in Node and in a Vite app.
import { fit, forecast, readTable } from "credence";

export async function answers() {
  const table = await readTable(new TextEncoder().encode("x,y\n1,2\n2,4\n3,5\n"));
  const line = await fit(table, "y ~ 0 + x", { prior: { variance: 1 }, noiseVariance: 1 });

  const x = Array.from({ length: 2000 }, (_, i) => (i % 97) / 50 - 1);
  const data = { x, y: x.map((value, i) => Number(value + (i % 7) / 3 > 1)) };
  const sample = (workers) => fit(data, "y ~ x", { method: "importance", draws: 400_000, workers });
  const sampled = [await sample(1), await sample(2)].map((result) => result.evidence.value);

  const time = Array.from({ length: 40 }, (_, i) => i);
  const series = { time, value: time.map((t) => t + Math.sin(t * t)) };
  const { mean } = await forecast(series, { time: "time", value: "value", horizon: 1 });
  return { slope: line.parameters[0].mean, sampled, next: mean[0] };
}
