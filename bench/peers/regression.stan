// Credence's default models. The predictors arrive centred and whitened, and a gaussian response standardised:
// the default prior is then independent, and Stan is at its fastest.
data {
  int<lower=1, upper=5> family;  // gaussian, bernoulli, binomial, poisson, negbinomial
  int rows;
  int columns;
  matrix[rows, columns] x;
  vector[family == 1 ? rows : 0] measured;
  array[family == 1 ? 0 : rows] int counted;
  array[family == 3 ? rows : 0] int trials;
  vector[family >= 4 ? rows : 0] exposure;
  real centre;
}
transformed data {
  real slope_sd = fmin(2.5, 5 / sqrt(columns));
  int has_exposure = family >= 4 && dot_self(exposure) > 0;
}
parameters {
  real intercept;
  vector[columns] slopes;
  vector<lower=0>[family == 1 || family == 5] spread;
}
model {
  intercept ~ normal(centre, 2.5);
  slopes ~ normal(0, slope_sd);
  spread ~ exponential(1);
  if (family == 1) {
    measured ~ normal_id_glm(x, intercept, slopes, spread[1]);
  } else if (family == 2) {
    counted ~ bernoulli_logit_glm(x, intercept, slopes);
  } else if (family == 3) {
    counted ~ binomial_logit_glm(trials, x, intercept, slopes);
  } else if (family == 4 && has_exposure) {
    counted ~ poisson_log_glm(x, intercept + exposure, slopes);
  } else if (family == 4) {
    counted ~ poisson_log_glm(x, intercept, slopes);
  } else if (has_exposure) {
    counted ~ neg_binomial_2_log_glm(x, intercept + exposure, slopes, inv_square(spread[1]));
  } else {
    counted ~ neg_binomial_2_log_glm(x, intercept, slopes, inv_square(spread[1]));
  }
}
