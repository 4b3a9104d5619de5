// Seeded data and assertions for tests of the library. They share no code with what they test.
import assert from "node:assert/strict";
import { CredenceError } from "credence";

export const range = (count) => Array.from({ length: count }, (_, i) => i);
export const sum = (values) => Array.from(values).reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const codesOf = ({ notes }) => notes.map(({ code }) => code);
export const logistic = (x) => 1 / (1 + Math.exp(-x));

export function near(got, want, tolerance = 1e-9) {
  assert.ok(Math.abs(got - want) <= tolerance, `got ${got}, want ${want} ± ${tolerance}`);
}

/** `work` is a promise, or a function that may also throw at once. */
export async function refuses(work, code, pattern = /./) {
  await assert.rejects(
    async () => (typeof work === "function" ? work() : work),
    (error) => {
      assert.ok(error instanceof CredenceError, String(error));
      assert.match(error.message, pattern);
      assert.equal(error.code, code);
      return true;
    },
  );
}

export function randomSource(seed) {
  let state = seed;
  // A counter through MurmurHash3's finaliser.
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const exponential = () => -Math.log(uniform());
  const normal = () => Math.sqrt(2 * exponential()) * Math.cos(2 * Math.PI * uniform());
  const binomial = (trials, probability) => range(trials).filter(() => uniform() < probability).length;
  /** A count with variance mean + (kappa × mean)², by inverting its distribution function. Poisson at kappa = 0. */
  const count = (expected, kappa = 0) => {
    const excess = kappa * kappa * expected;
    let logMass = excess === 0 ? -expected : (-expected * Math.log1p(excess)) / excess;
    let k = 0;
    for (let rest = uniform() - Math.exp(logMass); rest > 0; rest -= Math.exp(logMass)) {
      logMass += Math.log((expected + k * excess) / ((1 + excess) * ++k));
    }
    return k;
  };
  return { uniform, exponential, normal, binomial, count };
}
