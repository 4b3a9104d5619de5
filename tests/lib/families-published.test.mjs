// Under wide priors, the examples' data give the maximum likelihood estimates that were published for them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fit, readTable } from "credence";
import { near } from "../support/examples.mjs";

const tableOf = (name) => readTable(readFileSync(new URL(`../../data/sources/${name}.csv`, import.meta.url)));
const prior = { scale: 20 };

/** A posterior mean differs from the mode by a small share of its sd. */
function assertEstimates({ parameters, diagnostics }, published, share) {
  assert.deepEqual(diagnostics.problems, []);
  for (const [name, [estimate, error]] of Object.entries(published)) {
    const { mean, sd } = parameters.find((parameter) => parameter.name === name) ?? assert.fail(`no ${name}`);
    near(mean, estimate, share * sd);
    if (error) near(sd, error, 0.05 * error);
  }
}

const HOUSING = "Sat | freq(Freq) ~ Infl + Type + Cont";
const references = { Infl: "Low", Type: "Tower", Cont: "Low" };

test("Copenhagen housing, as in Venables and Ripley (2002, section 7.3)", async () => {
  const table = await tableOf("housing");
  const ordinal = {
    InflMedium: [0.5664, 0.1047],
    InflHigh: [1.2888, 0.1272],
    TypeApartment: [-0.5724, 0.1192],
    TypeAtrium: [-0.3662, 0.1552],
    TypeTerrace: [-1.091, 0.1515],
    ContHigh: [0.3603, 0.0955],
    "Low|Medium": [-0.4961, 0.1248],
    "Medium|High": [0.6907, 0.1255],
  };
  assertEstimates(await fit(table, HOUSING, { references, prior }), ordinal, 0.1);
  const categorical = {
    "Medium ~ InflHigh": [0.6649],
    "Medium ~ TypeTerrace": [-0.6666],
    "Medium ~ ContHigh": [0.3609],
    "High ~ InflHigh": [1.6126],
    "High ~ TypeTerrace": [-1.4123],
    "High ~ ContHigh": [0.4818],
  };
  const options = { family: "categorical", levels: ["Low", "Medium", "High"], references, prior };
  assertEstimates(await fit(table, HOUSING, options), categorical, 0.15);
});

test("biochemists' articles with inflated zeros, as in Long (1997, section 8.5)", async () => {
  const terms = "fem + mar + kid5 + phd + ment";
  const options = { zeros: "inflated", parts: { zero: `~ ${terms}` }, references: { mar: "Single" }, prior };
  const got = await fit(await tableOf("biochemists"), `art ~ ${terms}`, options);
  const counts = { femWomen: [-0.2091, 0.0634], marMarried: [0.1038, 0.0711], kid5: [-0.1433, 0.0474], ment: [0.0181] };
  assertEstimates(got, counts, 0.15);
  // These are skewed.
  assertEstimates(got, { "zero ~ femWomen": [0.1097], "zero ~ kid5": [0.2171], "zero ~ ment": [-0.1341] }, 0.6);
});

test("Prater's gasoline yields, as in Ferrari and Cribari-Neto (2004, table 1)", async () => {
  const options = { family: "beta", prior };
  const formula = "yield ~ temp + factor(batch)";
  const got = await fit(await tableOf("gasoline"), formula, options);
  assertEstimates(got, { temp: [0.010967] }, 0.15);
});
