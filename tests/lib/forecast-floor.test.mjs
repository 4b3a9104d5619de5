import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast } from "credence";
import { codesOf, mean, near, randomSource, range } from "../support/examples.mjs";

test("a count that fades to zero keeps a mean and an sd that fit its band", async () => {
  const random = randomSource(1);
  const t = range(60);
  const y = t.map((i) => random.count(Math.max(30 - 0.55 * i, 0.2)));
  const { mean, sd, lower, upper } = await forecast({ t, y }, { time: "t", value: "y", horizon: 12 });
  assert.ok(upper[0] > 0 && lower.every((value) => value >= 0));
  for (const h of range(12)) {
    // Markov's and Chebyshev's inequalities, for the 2.5% that lies above the band.
    assert.ok(mean[h] >= 0.025 * upper[h], `step ${h}: mean ${mean[h]}, upper ${upper[h]}`);
    assert.ok(sd[h] >= Math.sqrt(0.025) * (upper[h] - mean[h]));
  }
});

test("a series that has never been negative stops at zero, unless told otherwise", async () => {
  const { normal } = randomSource(2);
  const data = { t: range(48), y: range(48).map((i) => 200 - 4 * i + 2 * normal()) };
  const options = { time: "t", value: "y", horizon: 18 };
  const floored = await forecast(data, options);
  assert.deepEqual([floored.lower[17], floored.median[17]], [0, 0]);
  assert.ok(floored.mean.every((value) => value >= 0) && codesOf(floored).includes("floor"));
  near((await forecast(data, { ...options, allowNegative: true })).median[17], -60, 8);
});

test("counts that are mostly zero get whole quantiles, their rate and a band that holds", async () => {
  for (const [rate, kappa] of [
    [0.05, 0],
    [0.3, 0],
    [2, 2],
  ]) {
    const means = [];
    const inside = [];
    for (const seed of range(20)) {
      const { count } = randomSource(seed);
      const y = range(230).map(() => count(rate, kappa));
      const got = await forecast({ t: range(200), y: y.slice(0, 200) }, { time: "t", value: "y", horizon: 30 });
      assert.ok([...got.lower, ...got.median, ...got.upper].every(Number.isInteger));
      means.push(mean(got.mean));
      inside.push(mean(y.slice(200).map((value, step) => Number(value <= got.upper[step]))));
    }
    near(mean(means), rate, 0.2 * rate);
    assert.ok(mean(inside) >= 0.95, `rate ${rate}: the band holds ${mean(inside)}`);
  }
});
