// The models of the calibration runs, each simulated here from its definition.
import { logistic } from "../support/examples.mjs";

const TRIALS = 6;
const softplus = (eta) => Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta)));

function countLogMass(y, eta, kappa) {
  const excess = kappa * kappa * Math.exp(eta);
  let logMass = y * (eta - Math.log1p(excess)) - Math.log1p(excess) / (kappa * kappa);
  for (let k = 1; k < y; k++) logMass += Math.log1p(k * kappa * kappa);
  return logMass;
}

/** `logLikelihood` may leave out whatever does not depend on the parameters. */
const families = {
  gaussian: {
    prior: { variance: 1, sigma: { mean: 1 } },
    observe: (random, eta, sigma) => eta + sigma * random.normal(),
    logLikelihood: (y, eta, sigma) => -Math.log(sigma) - 0.5 * ((y - eta) / sigma) ** 2,
  },
  bernoulli: {
    prior: { variance: 4 },
    observe: (random, eta) => random.binomial(1, logistic(eta)),
    logLikelihood: (y, eta) => y * eta - softplus(eta),
  },
  binomial: {
    response: `cbind(y, ${TRIALS} - y)`,
    prior: { variance: 1 },
    observe: (random, eta) => random.binomial(TRIALS, logistic(eta)),
    logLikelihood: (y, eta) => y * eta - TRIALS * softplus(eta),
  },
  poisson: {
    prior: { variance: 1 },
    observe: (random, eta) => random.count(Math.exp(eta)),
    logLikelihood: (y, eta) => y * eta - Math.exp(eta),
  },
  negbinomial: {
    prior: { variance: 1, overdispersion: { mean: 0.5 } },
    observe: (random, eta, kappa) => random.count(Math.exp(eta), kappa),
    logLikelihood: countLogMass,
  },
};

const modelOf = (family, method, rows) => ({ family, method, rows, response: "y", ...families[family] });

/** Few rows, where posteriors are skewed and classes separate. */
export const smallModels = ["auto", "nuts"].flatMap((method) =>
  Object.keys(families).map((family) => modelOf(family, method, 20)),
);

/** Enough rows for the Laplace approximation to stand as exact. */
export const largeModels = [modelOf("bernoulli", "auto", 20_000)];
