// Seeded tables with every kind of response, and the models that are right for them.
import { logistic, randomSource, range } from "./examples.mjs";

export function table(count, seed, observe) {
  const random = randomSource(seed);
  return range(count).map((i) => {
    const row = { x: random.normal(), g: "ab"[i % 2] };
    return { ...row, ...observe(random, row) };
  });
}

export const rating = (r, { x }) => ({
  y:
    1 +
    [-1, 0, 1.5].filter(
      (
        (u) => (cut) =>
          u > logistic(cut - x)
      )(r.uniform()),
    ).length,
});
export const lifetime = (r, { x }) => {
  const [time, limit] = [Math.exp(x / 2) * r.exponential() ** 0.7, 2 * r.uniform()];
  return { y: Math.min(time, limit), died: Number(time < limit) };
};
export const amount = (r, { x }) => ({ y: Math.exp(x / 2 + r.normal()) });

export const RIGHT = [
  ["y", { family: "lognormal" }, amount],
  ["y", { family: "gamma" }, (r, { x }) => ({ y: Math.exp(x / 2) * r.exponential() })],
  [
    "y",
    { family: "student" },
    (r, { x }) => ({ y: x + r.normal() / Math.sqrt((r.exponential() + r.exponential()) / 2) }),
  ],
  ["y", { family: "beta" }, (r) => ({ y: Math.sqrt(r.uniform()) })],
  ["y", { family: "ordinal" }, rating],
  ["y", { family: "categorical" }, (r, { x }) => ({ y: r.uniform() < logistic(x) ? "a" : "bc"[r.binomial(1, 0.5)] })],
  ["Surv(y, died)", {}, lifetime],
  ["y | cens(c)", {}, (r, { x }) => ((y) => ({ y: Math.max(y, 0), c: y < 0 ? "left" : "none" }))(x + r.normal())],
  ["y", { zeros: "inflated" }, (r, { x }) => ({ y: r.binomial(1, 0.7) * r.count(Math.exp(1 + x / 2)) })],
  ["y", { zeros: "hurdle" }, (r, row) => ({ y: r.binomial(1, 0.7) * amount(r, row).y })],
  ["y | se(s)", {}, (r, { x }) => ((s) => ({ s, y: x + s * r.normal() }))(0.2 + r.uniform())],
  ["y | weights(w)", {}, (r, { x }) => ({ y: x + r.normal(), w: 0.2 + r.exponential() })],
  ["y", { parts: { sigma: "~ x" } }, (r, { x }) => ({ y: x + Math.exp(x / 2) * r.normal() })],
];
