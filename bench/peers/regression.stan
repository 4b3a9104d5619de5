// Credence's default models, before any widening, written for Stan's speed. The predictors arrive centred and rotated
// so that both the data and the prior leave the slopes independent. A response with a sigma arrives standardised, and
// a lognormal or Weibull one as its log. Censored rows and extra zeros come last, so that every statement is vectorised.
data {
  // gaussian, student, gamma, weibull, beta; bernoulli, binomial, poisson, negbinomial, ordinal, categorical
  int<lower=1, upper=11> family;
  int<lower=0, upper=2> zeros;  // none, inflated, hurdle
  int rows;
  int plain;  // the rows that are neither censored nor, if there are extra zeros, zero
  int levels;
  vector[family <= 5 ? rows : 0] measured;
  array[family <= 5 ? 0 : rows] int counted;
  array[family == 7 ? rows : 0] int trials;
  vector[rows] exposure;
  real centre;

  int columns;
  matrix[rows, columns] x;
  row_vector[columns] balance;  // the columns' means in the balanced experiment
  vector[columns] slope_sd;

  // The same for the formula of the zeros or, without extra zeros, of sigma.
  int part_columns;
  matrix[rows, part_columns] z;
  row_vector[part_columns] part_balance;
  vector[part_columns] part_sd;

  // Orthonormal rows that each add up to zero, for a categorical response.
  matrix[levels - 1, levels] contrasts;
}
transformed data {
  int copies = family == 11 ? levels - 1 : 1;
  real shrink = family == 11 ? sqrt(0.5) : 1;
  vector[columns * copies] every_sd = to_vector(rep_matrix(shrink * slope_sd, copies));
  int has_exposure = dot_self(exposure) > 0;
  int rest = rows - plain;
  matrix[plain, columns] plain_x = x[ : plain];
  matrix[rest, columns] rest_x;
  if (rest) rest_x = x[plain + 1 : ];
  array[zeros ? rows : 0] int is_zero;
  for (i in 1 : size(is_zero)) is_zero[i] = i > plain;
  vector[family == 3 ? rows : 0] logs;
  if (family == 3) logs = log(measured);
}
parameters {
  vector[family == 10 ? 0 : copies] intercept;
  vector[columns * copies] slopes;
  vector<lower=0>[family <= 5 || family == 9] spread;
  vector<lower=1>[family == 2] nu;
  ordered[family == 10 ? levels - 1 : 0] thresholds;
  vector[zeros > 0] part_intercept;
  vector[part_columns] part_slopes;
}
model {
  slopes ~ normal(0, every_sd);
  if (size(spread)) spread ~ exponential(1);
  if (part_columns) part_slopes ~ normal(0, part_sd);
  real part_shift = part_columns ? part_balance * part_slopes : 0;

  if (family == 11) {
    matrix[columns, copies] weights = to_matrix(slopes, columns, copies);
    target += normal_lupdf(intercept' + balance * weights | 0, 2.5 * shrink);
    counted ~ categorical_logit_glm(x, contrasts' * intercept, weights * contrasts);
  } else if (family == 10) {
    // Sorted logistic thresholds give the levels Dirichlet(1, ..., 1) probabilities.
    thresholds ~ logistic(balance * slopes, 1);
    counted ~ ordered_logistic_glm(x, slopes, thresholds);
  } else {
    real a = intercept[1];
    target += normal_lupdf(a + balance * slopes | centre, 2.5);
    if (zeros) {
      real b = part_intercept[1];
      target += normal_lupdf(b + part_shift | 0, 2.5);
      vector[rows] eta = a + exposure + x * slopes;
      // The log probability of a zero is needed for the zeros if they are inflated, and for the rest under a hurdle.
      vector[zeros == 1 ? rest : plain] some = zeros == 1 ? tail(eta, rest) : head(eta, plain);
      vector[size(some)] log_none;
      if (family == 8) {
        counted[ : plain] ~ poisson_log(head(eta, plain));
        log_none = -exp(some);
      } else {
        real phi = inv_square(spread[1]);
        counted[ : plain] ~ neg_binomial_2_log(head(eta, plain), phi);
        log_none = -phi * log1p_exp(some - log(phi));
      }
      if (zeros == 2) target += -sum(log1m_exp(log_none));
      if (part_columns == 0) {
        target += binomial_logit_lupmf(rest | rows, b);
        if (zeros == 1) target += sum(log1p_exp(log_none - b));
      } else if (zeros == 2) {
        is_zero ~ bernoulli_logit_glm(z, b, part_slopes);
      } else {
        vector[rows] log_odds = b + z * part_slopes;
        target += bernoulli_logit_lupmf(is_zero | log_odds) + sum(log1p_exp(log_none - tail(log_odds, rest)));
      }
    } else if (family == 1 && part_columns) {
      measured ~ normal_id_glm(x, a, slopes, exp(log(spread[1]) - part_shift + z * part_slopes));
    } else if (family == 1) {
      measured[ : plain] ~ normal_id_glm(plain_x, a, slopes, spread[1]);
      if (rest) target += normal_lcdf(-tail(measured, rest) | -a - rest_x * slopes, spread[1]);
    } else if (family == 2) {
      nu ~ gamma(2, 0.1);
      measured ~ student_t(nu[1], a + x * slopes, spread[1]);
    } else if (family == 3) {
      // The columns are centred, so the linear predictors add up to rows * a.
      real alpha = inv_square(spread[1]);
      target += rows * (alpha * (log(alpha) - a) - lgamma(alpha))
                + alpha * (sum(logs) - exp(-a) * dot_product(measured, exp(x * -slopes)));
    } else if (family == 4) {
      vector[rows] log_hazard = (measured - (a + x * slopes)) * inv(spread[1]);
      target += sum(head(log_hazard, plain)) - plain * log(spread[1]) - sum(exp(log_hazard));
    } else if (family == 5) {
      measured ~ beta_proportion(inv_logit(a + x * slopes), inv_square(spread[1]));
    } else if (family == 6) {
      counted ~ bernoulli_logit_glm(x, a, slopes);
    } else if (family == 7) {
      counted ~ binomial_logit_glm(trials, x, a, slopes);
    } else if (family == 8 && has_exposure) {
      counted ~ poisson_log_glm(x, a + exposure, slopes);
    } else if (family == 8) {
      counted ~ poisson_log_glm(x, a, slopes);
    } else if (has_exposure) {
      counted ~ neg_binomial_2_log_glm(x, a + exposure, slopes, inv_square(spread[1]));
    } else {
      counted ~ neg_binomial_2_log_glm(x, a, slopes, inv_square(spread[1]));
    }
  }
}
