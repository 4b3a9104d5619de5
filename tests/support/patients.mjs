// One seeded table with a response of every kind, each of which rises with `dose`, and a model for each.
import { logistic, randomSource, range } from "./examples.mjs";

export const RATINGS = ["low", "medium", "high"];
/** Two of the levels share their names with the parts of other models. */
export const CHOICES = ["bus", "sigma", "zero"];

const random = randomSource(13);
const logisticNoise = () => -Math.log(1 / random.uniform() - 1);

function patient(row) {
  const [dose, isTreated, distance] = [Math.round(40 * random.uniform()) / 10, row % 2, random.normal()];
  const lifetime = 60 * Math.exp(0.4 * dose + 0.3 * isTreated) * random.exponential() ** 0.7;
  const followUp = 50 + 400 * random.uniform();
  const liking = 0.9 * dose - 1.8 + logisticNoise();
  const utilities = [0, 0.8 * dose - 1.5, 0.2 * dose - 0.5].map((utility) => utility - Math.log(random.exponential()));
  const isZero = random.uniform() < logistic(1.5 * distance - 0.7);
  const amount = 20 * Math.exp(0.4 * dose + 0.5 * random.normal());
  const level = 3 * dose + (isTreated ? 3 : 1) * random.normal();
  return {
    dose,
    arm: isTreated ? "treated" : "control",
    distance,
    days: Math.ceil(Math.min(lifetime, followUp)),
    status: lifetime < followUp ? "died" : "alive",
    rating: RATINGS[(liking > -0.8) + (liking > 0.8)],
    choice: CHOICES[utilities.indexOf(Math.max(...utilities))],
    visits: isZero ? 0 : random.count(Math.exp(1 + 0.3 * dose)),
    amount,
    spent: isZero ? 0 : amount,
    share: logistic(0.5 * dose - 1 + 0.5 * random.normal()),
    level,
    error: isTreated ? 3 : 1,
    reading: Math.max(level, 2),
    side: level < 2 ? "left" : "none",
    cured: Number(random.uniform() < logistic(dose - 2)),
    hits: random.binomial(8, logistic(0.5 * dose - 1)),
    shots: 8,
    copies: 1 + (row % 3),
  };
}

const rows = range(200).map(patient);
export const data = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
export const csv = [Object.keys(data), ...rows.map(Object.values)].join("\n");

/** A formula and its options. */
export const MODELS = {
  rating: ["rating ~ dose + arm", {}],
  choice: ["choice ~ dose + arm", {}],
  survival: ["Surv(days, status) ~ dose + arm", {}],
  inflated: ["visits ~ dose", { family: "negbinomial", zeros: "inflated", parts: { zero: "~ distance" } }],
  hurdle: ["spent ~ dose", { family: "gamma", zeros: "hurdle", parts: { zero: "~ distance" } }],
  spread: ["level ~ dose", { family: "student", parts: { sigma: "~ arm" } }],
  lognormal: ["amount ~ dose", { family: "lognormal" }],
  beta: ["share ~ dose", { family: "beta" }],
  censored: ["reading | cens(side) ~ dose", {}],
  errors: ["level | se(error) ~ dose", {}],
  trials: ["hits | trials(shots) ~ dose", {}],
  frequencies: ["cured | freq(copies) ~ dose", {}],
  weights: ["level | weights(copies) ~ dose", {}],
};
