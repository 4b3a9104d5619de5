// Frequencies against the rows that they stand for, and sampling weights against the design-based formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { check, compare, effect, fit, loo, predict, priorSensitivity, score, typicalCase } from "credence";
import { codesOf, logistic, near, randomSource, range, sum } from "../support/examples.mjs";
import { MODELS, rowsOf } from "../support/families.mjs";

const adding = (leftSide, call) => `${leftSide} ${leftSide.includes("|") ? "+" : "|"} ${call}`;

function assertSameParameters(got, want, share) {
  for (const [j, { name, mean, sd, lower }] of want.entries()) {
    assert.equal(got[j].name, name);
    near(got[j].mean, mean, share * sd);
    near(got[j].sd, sd, share * sd);
    near(got[j].lower, lower, 2 * share * sd);
  }
}

/** Uneven counts, larger to one side, so that nothing agrees with the unweighted rows by chance. */
async function countedAndExpanded(model, terms = "x + g") {
  const counted = rowsOf(model, 50).map((row, i) => ({ ...row, times: (i % 3) + (row.x > 0 ? 4 : 0) }));
  const expanded = counted.flatMap((row) => range(row.times).map(() => row));
  const got = await fit(counted, `${adding(model.leftSide, "freq(times)")} ~ ${terms}`, model.options);
  return { counted, expanded, got, want: await fit(expanded, `${model.leftSide} ~ ${terms}`, model.options) };
}

for (const [name, model] of Object.entries(MODELS)) {
  test(`${name}: frequencies give the fit, predictions and scores of the expanded rows`, async () => {
    const { counted, expanded, got, want } = await countedAndExpanded(model);
    for (const [j, { mean, sd }] of want.priors.entries()) {
      near(got.priors[j].mean, mean, 1e-4 * sd);
      near(got.priors[j].sd, sd, 1e-4 * sd);
    }
    assertSameParameters(got.parameters, want.parameters, 0.1);
    near(got.evidence.value, want.evidence.value, 0.05);

    const at = counted.slice(0, 4);
    const [predicted, wanted] = [await predict(got, at), await predict(want, at)];
    for (const key of ["mean", "sd", "meanUpper", "lower", "upper"]) {
      for (const i of at.keys()) near(predicted[key][i], wanted[key][i], 0.05 * wanted.sd[i]);
    }
    const [left, wantLeft] = [await loo(got, counted), await loo(want, expanded)];
    for (const key of ["elpd", "se", "pLoo"]) near(left[key], wantLeft[key], 0.3);
    const [scored, wantScored] = [await score(got, counted), await score(want, expanded)];
    for (const key of ["rows", "meanLogDensity"]) near(scored[key], wantScored[key], 0.01);
    const hasDistances = !got.response.isCensored && got.likelihood.support !== "unordered";
    for (const key of ["rmse", "coverage"]) {
      if (hasDistances) near(scored[key], wantScored[key], 0.01);
      else assert.deepEqual([scored[key], wantScored[key]], [Number.NaN, Number.NaN]);
    }
  });
}

for (const name of ["gaussian", "bernoulli", "negbinomial", "ordinal"]) {
  test(`${name}: frequencies give the comparison and sensitivity of the expanded rows`, async () => {
    const { counted, expanded, got, want } = await countedAndExpanded(MODELS[name]);
    const flat = await countedAndExpanded(MODELS[name], "g");
    const [, compared] = await compare([got, flat.got], counted);
    const [, wanted] = await compare([want, flat.want], expanded);
    for (const key of ["elpdDifference", "differenceSe"]) near(compared[key], wanted[key], 0.3);
    const [{ points }, wantSwept] = [await priorSensitivity(got, counted), await priorSensitivity(want, expanded)];
    for (const [k, { evidence }] of wantSwept.points.entries()) near(points[k].evidence, evidence, 0.05);
  });

  test(`${name}: frequencies give the typical case and effects of the expanded rows`, async () => {
    const { counted, expanded, got, want } = await countedAndExpanded(MODELS[name]);
    const typical = async (fitted, rows) => (await typicalCase(fitted, rows)).columns.find(({ name }) => name === "x");
    near((await typical(got, counted)).values[0], (await typical(want, expanded)).values[0]);
    const [curve, wanted] = [await effect(got, counted, "g"), await effect(want, expanded, "g")];
    for (const [k, value] of wanted.mean.entries()) near(curve.mean[k], value, 0.02);
  });

  test(`${name}: frequencies give the checks of the expanded rows`, async () => {
    const { counted, expanded, got, want } = await countedAndExpanded(MODELS[name]);
    const [checked, wanted] = [await check(got, counted), await check(want, expanded)];
    const centre = ({ x, observed }) => sum(x.map((value, k) => value * observed[k]));
    near(centre(checked.overlay), centre(wanted.overlay), 0.05);
    near(checked.score.rmse, wanted.score.rmse, 0.01);
    assert.ok(!codesOf(checked).includes("dependent-rows"));
  });
}

/** The sandwich sds of an intercept and a slope, from each row's weighted residual and curvature. */
function designSds(rows, residualOf, curvatureOf) {
  const moments = (of) => range(3).map((power) => sum(rows.map((row) => of(row) * row.x ** power)));
  const [a, b, c] = moments((row) => row.w * curvatureOf(row));
  const [p, q, r] = moments((row) => (row.w * residualOf(row)) ** 2);
  const sd = (u, v) => Math.sqrt(u * u * p + 2 * u * v * q + v * v * r) / (a * c - b * b);
  return [sd(c, -b), sd(-b, a)];
}

function surveyed(model, count) {
  const { normal } = randomSource(9);
  return rowsOf(model, count).map((row) => ({ ...row, w: 100 * Math.exp(0.7 * normal() + 0.4 * row.x) }));
}

const LINKS = {
  gaussian: { meanAt: (eta) => eta, curvatureAt: () => 1 },
  bernoulli: { meanAt: logistic, curvatureAt: (eta) => logistic(eta) * logistic(-eta) },
  poisson: { meanAt: Math.exp, curvatureAt: Math.exp },
};

for (const [family, { meanAt, curvatureAt }] of Object.entries(LINKS)) {
  test(`${family}: sampling weights solve the weighted equations, with the design-based width`, async () => {
    const rows = surveyed(MODELS[family], 3000);
    const { parameters } = await fit(rows, "y | weights(w) ~ x", { family });
    const etaOf = ({ x }) => parameters[0].mean + parameters[1].mean * x;
    const residualOf = (row) => row.y - meanAt(etaOf(row));
    const sds = designSds(rows, residualOf, (row) => curvatureAt(etaOf(row)));
    for (const [j, sd] of sds.entries()) {
      near(parameters[j].sd, sd, 0.03 * sd);
      const scores = rows.map((row) => row.w * residualOf(row) * row.x ** j);
      near(sum(scores), 0, 0.15 * Math.hypot(...scores));
    }
  });
}

for (const [name, model] of Object.entries(MODELS)) {
  test(`${name}: the scale of sampling weights does not matter, and equal ones change little`, async () => {
    const rows = surveyed(model, 1500);
    const weighted = (weights) => fit(rows, `${adding(model.leftSide, `weights(${weights})`)} ~ x`, model.options);
    assertSameParameters((await weighted("w * 1e6")).parameters, (await weighted("w")).parameters, 1e-4);
    const [equal, plain] = [await weighted("w / w"), await fit(rows, `${model.leftSide} ~ x`, model.options)];
    const slope = plain.parameters.findIndex(({ name }) => name.endsWith("x"));
    assertSameParameters([equal.parameters[slope]], [plain.parameters[slope]], 0.15);
  });
}
