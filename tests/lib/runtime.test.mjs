import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fit, forecast, heapBytes, loo, toTable } from "credence";
import { refuses } from "../support/examples.mjs";
import { noiseColumns, problem } from "../support/regressions.mjs";

const small = toTable(problem("bernoulli", 30).data);

test("the event loop is never empty while the wasm loads, since Node can deadlock there", () => {
  const program = `
    let loaded = false;
    process.once("beforeExit", () => console.log(loaded));
    const { instantiate } = WebAssembly;
    // An unreferenced timer stands in for a slow compiler: it fires only if something else keeps the loop going.
    WebAssembly.instantiate = (...given) =>
      new Promise((resolve) => setTimeout(resolve, 20).unref()).then(() => instantiate(...given));
    import("credence").then(({ heapBytes }) => heapBytes()).then(() => (loaded = true));`;
  assert.equal(execFileSync(process.execPath, ["-e", program], { encoding: "utf8" }), "true\n");
});

test("10,000 fits, some of them refused, leave the heap no larger", async () => {
  const once = (i) =>
    fit(small, i % 3 ? "x ~ z + g" : "x ~ log(z)").catch((error) => assert.equal(error.code, "invalid-data"));
  const sampled = () => fit(small, "y ~ x", { draws: 200, method: "nuts" });
  await Promise.all([once(0), once(1), sampled()]);
  const before = await heapBytes();
  for (let i = 0; i < 10_000; i++) await (i % 100 ? once(i) : sampled());
  assert.equal(await heapBytes(), before);
});

test("progress is reported, and a cancelled fit leaves the library working", async () => {
  const seen = [];
  const want = await fit(small, "y ~ x", { onProgress: (progress) => seen.push(progress) });
  assert.ok(seen.length > 3 && seen.every(({ stage, fraction }) => stage && fraction >= 0 && fraction <= 1));
  const long = { method: "nuts", draws: 2_000_000 };
  await refuses(() => fit(small, "y ~ x", { ...long, signal: AbortSignal.timeout(20) }), "cancelled", /cancelled/);
  await refuses(() => fit(small, "x ~ z", { signal: AbortSignal.abort() }), "cancelled", /cancelled/);
  assert.deepEqual(await fit(small, "y ~ x"), want);
});

test("the number of workers changes no bit", async () => {
  const data = toTable(problem("negbinomial", 4000).data);
  for (const options of [{ method: "importance", draws: 30_000 }, { method: "nuts" }]) {
    const by = (workers) => fit(data, "y ~ x + g", { family: "negbinomial", ...options, workers });
    const alone = await by(1);
    assert.deepEqual(await by(3), alone);
    if (!options.draws)
      assert.deepEqual(await loo(alone, data, { workers: 2 }), await loo(alone, data, { workers: 1 }));
  }
});

/** Runs a job on one thread and on three, and counts the first run's chances to cancel in each stage. */
async function chancesToCancel(job) {
  const chances = {};
  const onProgress = ({ stage }) => (chances[stage] = (chances[stage] ?? 0) + 1);
  const result = await job({ workers: 1, onProgress });
  assert.deepEqual(await job({ workers: 3 }), result);
  return { result, chances };
}

test("a refit of leave-one-out can be cancelled midway", async () => {
  const data = toTable({ ...noiseColumns(60, 25), y: problem("negbinomial", 60).data.map(({ y }) => y) });
  const model = await fit(data, "y ~ .", { family: "negbinomial" });
  const { result, chances } = await chancesToCancel((control) => loo(model, data, control));
  assert.ok(result.repaired.length > 1);
  assert.ok(chances["Refitting without influential rows"] > 2 * result.repaired.length + 10);
});

test("a long series is filtered and smoothed in many rounds, which leave no seams", async () => {
  const time = Float64Array.from({ length: 150_000 }, (_, i) => i);
  const wave = (t) => 3 * Math.sin((2 * Math.PI * t) / 500);
  const value = noiseColumns(time.length, 1).x0.map((noise, t) => wave(t) + 0.1 * noise);
  const options = { time: "time", value: "value", horizon: 100, period: 500 };
  const { result, chances } = await chancesToCancel((control) => forecast({ time, value }, { ...options, ...control }));
  assert.ok(chances.Forecasting > 8 && chances["Taking the series apart"] > 20);
  const { trend, season } = result.components;
  assert.ok(time.every((t) => Math.abs(trend[t] + season[t] - wave(t)) < 0.1));
  assert.ok(result.mean.every((mean, step) => Math.abs(mean - wave(time.length + step)) < 0.05));
});

test("too many draws for the model are refused by name", () =>
  refuses(
    () =>
      fit({ ...noiseColumns(200, 99), y: problem("bernoulli", 200).data.map(({ y }) => y) }, "y ~ .", { draws: 1e6 }),
    "too-large",
    /1,000,000 draws/,
  ));

test("after running out of memory, the next call works", async () => {
  const want = await fit(small, "y ~ x");
  // The limits refuse any real job this large, so a matrix that only claims to be 13 GB stands in for one.
  const transform = { rows: 40_000, columns: 40_000, values: new Float64Array(1) };
  const oversized = structuredClone(want);
  oversized.state.parameters.bases[0].transform = transform;
  await refuses(() => loo(oversized, small), "out-of-memory", /memory/);
  assert.deepEqual(await fit(small, "y ~ x"), want);
});
