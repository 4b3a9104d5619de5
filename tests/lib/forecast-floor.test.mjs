import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast } from "credence";
import { randomSource, range } from "../support/examples.mjs";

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
