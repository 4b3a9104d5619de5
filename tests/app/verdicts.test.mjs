// Runs the studies over their settings, with the real library, and holds each verdict against its numbers.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as credence from "credence";
import { bundled } from "../lib/series.mjs";
import { importSource } from "./source.mjs";

const library = { ...credence, ...(await importSource("worker/trial.ts")) };
const plain = (text) => text.replaceAll("−", "-").replaceAll("\u00a0", " ");

/** Every combination of the choices. */
const grid = (choices) =>
  Object.entries(choices).reduce(
    (all, [name, values]) => all.flatMap((chosen) => values.map((value) => ({ ...chosen, [name]: value }))),
    [{}],
  );

/** `check` asserts that a phrase is said exactly when it is true. Each must turn up both ways in the sweep. */
function phraseChecker() {
  const outcomes = new Map();
  return {
    check(text, phrase, isTrue) {
      assert.equal(text.includes(phrase), isTrue, `“${phrase}” in: ${text}`);
      outcomes.set(phrase, (outcomes.get(phrase) ?? new Set()).add(isTrue));
    },
    assertAllMet: () =>
      assert.deepEqual(
        [...outcomes].filter(([, seen]) => seen.size < 2),
        [],
      ),
  };
}

test("Study 3's verdicts on its band and its noise follow from the months themselves", async () => {
  const { co2Source } = await importSource("studies/co2/data.ts");
  const { forecastCo2 } = await importSource("studies/co2/analysis.ts");
  const { bandVerdict, noiseVerdict } = await importSource("studies/co2/verdicts.ts");
  const co2 = await co2Source.fromBundled(library, await bundled("mauna_loa"));
  const { check, assertAllMet } = phraseChecker();
  for (const model of grid({
    degree: [0, 1, 2, 3, 4, 5, 6, 8, 10, 14],
    harmonics: [0, 10],
    period: [0.057],
    priorVariance: [1e-4, 1],
    noiseVariance: [1e-6, 1e-4, 3e-4, 0.1],
    shift: [-360, 0, 52],
  })) {
    const forecast = await forecastCo2(library, co2, model);
    const { trainEnd, testEnd, mean, lower, upper, noiseSd } = forecast;
    const inside = co2.ppm.filter(
      (ppm, at) => at >= trainEnd && at < testEnd && ppm >= lower[at] && ppm <= upper[at],
    ).length;
    const growth = (upper[testEnd - 1] - lower[testEnd - 1]) / (upper[trainEnd] - lower[trainEnd]);
    const band = bandVerdict(forecast);
    assert.ok(band.includes(`holds ${{ 0: "none of the", 73: "all" }[inside] ?? `${inside} of the`} 73 `), band);
    check(band, "easy to stay inside", inside >= 70 && growth > 2);
    check(band, "too narrow", inside < 70);
    check(band, "magnified quickly", growth > 2);
    check(band, "hardly grows", growth < 1.2);

    const residuals = co2.ppm.subarray(0, trainEnd).map((ppm, at) => ppm - mean[at]);
    const ratio = Math.hypot(...residuals) / Math.sqrt(trainEnd) / noiseSd;
    check(noiseVerdict(forecast), "too sure", ratio > 1.2);
    check(noiseVerdict(forecast), "more noise than there is", ratio < 1 / 1.2);
  }
  assertAllMet();
});

test("Study 2 gives each proposal its own figures, and ranks only those that work", async () => {
  const { irisSource } = await importSource("studies/iris/data.ts");
  const { sample } = await importSource("studies/sampling/analysis.ts");
  const { failureOf, quoted, rankingOf, verdictOf } = await importSource("studies/sampling/verdict.ts");
  const iris = await irisSource.fromBundled(library, await bundled("iris"));
  const fails = ({ diagnostics: { paretoK, paretoKLimit, ess } }) => !(paretoK <= paretoKLimit && ess >= 50);
  const { check, assertAllMet } = phraseChecker();
  const contests = [];
  for (const settings of grid({
    draws: [100, 300, 5000],
    seed: [1, 2, 3],
    quadratic: [false, true],
    scale: [0.5, 1, 2],
  })) {
    const run = (proposal, scale = 1) => sample(library, iris, { ...settings, proposal, scale });
    const rivals = [
      await run("prior"),
      await run("laplace"),
      await run("student", settings.scale),
      await run("fitted"),
    ];
    // On these flowers the fitted proposal never fails, as it might on a reader's file.
    contests.push(rivals, rivals.slice(0, -1));
  }
  for (const rivals of contests) {
    const mostOf = (runs) => Math.max(...runs.map(({ diagnostics }) => diagnostics.ess));
    const working = rivals.filter((rival) => !fails(rival));
    for (const run of rivals) {
      const { paretoK, paretoKLimit, reliable } = run.diagnostics;
      check(verdictOf(run), "failed", fails(run));
      check(verdictOf(run), "reliable", reliable && !fails(run));
      if (fails(run)) check(failureOf(run), "Pareto k", !(paretoK <= paretoKLimit));

      const ranking = plain(rankingOf(run, rivals));
      check(ranking, "no proposal can be trusted", working.length === 0);
      if (working.length === 0) continue;
      check(ranking, "Of those that have not failed", mostOf(working) < mostOf(rivals));
      const claims = [...ranking.matchAll(/(“.*?”).*? ([\d,]+) effective draws and k = (-?[\d.]*\d|∞)/g)];
      const named = claims.map(([, name]) => rivals.find((rival) => quoted(rival) === name));
      assert.ok(named.includes(run) && named[0].diagnostics.ess === mostOf(working), ranking);
      for (const [at, [, , draws, k]] of claims.entries()) {
        const { ess, paretoK } = named[at].diagnostics;
        assert.ok(Math.abs(Number(draws.replace(",", "")) - ess) <= 1 + 0.05 * ess, ranking);
        assert.ok(k === "∞" ? paretoK === Infinity : Math.abs(Number(k) - paretoK) <= 0.005, ranking);
      }
    }
  }
  assertAllMet();
});
