import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fit, predict, readTable, selectRows, writeCsv } from "credence";
import { bundled, generated } from "../data.mjs";
import { checkAgreement, onOneCore, time } from "../measure.mjs";
import { cmdstanFolder, stanProgram } from "../peers/install.mjs";
import { python } from "../peers/python.mjs";
import { against, duration, number, table } from "../print.mjs";

/** @typedef {{ name: string, formula: string, family: import("credence").Family }} Model */
/** @typedef {Model & { load: () => Promise<import("credence").Table> }} Case */

/** Stan's four chains hold this many draws, so more earn neither side anything. */
const MOST_DRAWS = 4000;

/** @param {string} name @param {Model["family"]} family @param {string} formula @returns {Case} */
const onBundled = (name, family, formula) => ({ name, family, formula, load: () => bundled(name) });

/** @param {Parameters<typeof generated>} shape @returns {Case} */
const onGenerated = (...shape) => ({
  name: shape[3] ? "generated, nearly separable" : "generated",
  family: shape[0],
  formula: "y ~ .",
  load: async () => generated(...shape),
});

const ownCases = [
  onBundled("penguins", "gaussian", "body_mass_g ~ species * flipper_length_mm + sex"),
  onBundled("pima", "bernoulli", "type ~ ."),
  onBundled("menarche", "binomial", "cbind(Menarche, Total - Menarche) ~ Age"),
  onBundled("insurance", "poisson", "Claims ~ factor(District) + Group + Age + offset(log(Holders))"),
  onBundled("quine", "negbinomial", "Days ~ Eth + Sex + Age + Lrn"),
  onGenerated("gaussian", 2000, 15),
  onGenerated("bernoulli", 3000, 8),
  onGenerated("bernoulli", 4000, 40),
  onGenerated("bernoulli", 200, 50),
  onGenerated("bernoulli", 150, 10, 8),
  onGenerated("negbinomial", 1000, 10),
];

/** @param {string} path A JSON list of { name, file, header?, family, formula }. @returns {Case[]} */
function casesIn(path) {
  /** @type {(Model & { file: string, header?: boolean })[]} */
  const listed = JSON.parse(readFileSync(path, "utf8"));
  return listed.map(({ file, header, ...model }) => ({
    ...model,
    load: () => readTable(readFileSync(resolve(dirname(path), file)), { header }),
  }));
}

/** @param {import("credence").Table} data @param {import("credence").Fit} model */
function usedRows(data, model) {
  const skipped = new Set(model.skipped.flatMap(({ rows }) => [...rows]));
  return selectRows(
    data,
    [...Array(data.rowCount).keys()].filter((row) => !skipped.has(row)),
  );
}

/** @param {Case} model @param {import("../measure.mjs").Settings} settings */
async function race({ name, formula, family, load }, settings) {
  const data = await load();
  const { result: model, seconds } = await time(() => fit(data, formula, { family, workers: 1 }), settings);
  if (!model.diagnostics.reliable) throw new Error(`${name}: ${model.diagnostics.problems.join(" ")}`);
  const ess = Math.min(MOST_DRAWS, ...model.parameters.map((parameter) => parameter.ess ?? MOST_DRAWS));

  const used = usedRows(data, model);
  const file = join(settings.scratch, "data.csv");
  writeFileSync(file, writeCsv(used));
  const { response, terms, offsets } = model;
  const programs = { program: stanProgram(), summariser: join(cmdstanFolder(), "bin", "stansummary") };
  const stan = python("stan.py", {
    model: { family, response, terms, offsets },
    file,
    cpuTime: settings.cpuTime,
    ...programs,
  });

  const { mean, latentSd } = await predict(model, selectRows(used, [0]));
  checkAgreement(name, mean[0], stan.answer, 0.2 * latentSd[0]);
  return { model, seconds, ours: ess / seconds, theirs: stan.ess / stan.seconds };
}

/** @param {import("../measure.mjs").Settings} settings */
export default function run(settings) {
  const cases = settings.cases ? casesIn(settings.cases) : ownCases;
  stanProgram();
  const heads = ["Data", "Family", "Rows × parameters", "Method", "Time", "Credence", "CmdStan", "Ratio", "Target"];
  const row = table("Default fit against CmdStan: smallest effective sample size per second", heads);
  return onOneCore(async () => {
    let logRatios = 0;
    for (const next of cases) {
      const { model, seconds, ours, theirs } = await race(next, settings);
      const shape = `${model.rows.used.toLocaleString("en")} × ${model.parameters.length}`;
      const speeds = [duration(seconds), number(ours), number(theirs), ...against(ours / theirs, 2)];
      row([next.name, next.family, shape, model.diagnostics.method, ...speeds]);
      logRatios += Math.log(ours / theirs);
    }
    row(["Geometric mean", ...Array(6).fill(""), ...against(Math.exp(logRatios / cases.length), 20)]);
  });
}
