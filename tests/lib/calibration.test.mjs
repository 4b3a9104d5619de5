import assert from "node:assert/strict";
import { test } from "node:test";
import { calibrate } from "../calibration/calibrate.mjs";
import { smallModels } from "../calibration/models.mjs";

// With about 45 p-values, a correct engine has one below this for one choice of seeds in 200.
const LIMIT = 1e-4;

for (const model of smallModels) {
  test(`${model.family}, method ${model.method}: the truth's rank among the draws is uniform`, async () => {
    const { pValues } = await calibrate(model, model.method === "auto" ? 100 : 40);
    assert.ok(Math.min(...pValues) > LIMIT, `p-values ${pValues}`);
  });
}

test("calibration fails when the fit's prior has half the sd of the true one", async () => {
  const model = smallModels.find(({ family }) => family === "bernoulli");
  const { pValues } = await calibrate(model, 100, { variance: model.prior.variance / 4 });
  assert.ok(Math.min(...pValues) < LIMIT, `p-values ${pValues}`);
});
