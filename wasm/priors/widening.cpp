#include "priors/widening.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "kernels/distributions.hpp"
#include "kernels/factor.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

constexpr double kSignificance = 0.001;
constexpr Index kMostDoublings = 6;
constexpr double kChargeForDoubling = 2 * std::numbers::ln2;

double reachOf(const WidenableTerm& term, const Vector& estimates) {
  return 2 * estimates.segment(term.first, term.count).norm() / std::sqrt(term.count);
}

/// `root` times its transpose is the estimates' covariance.
double waldStatistic(const WidenableTerm& term, const Vector& estimates, const Matrix& root) {
  const Matrix own = triangularFactor(root.middleRows(term.first, term.count).transpose());
  const Vector part = estimates.segment(term.first, term.count);
  return part.dot(solveFactored(own, part));
}

}  // namespace

Widening::Widening(std::vector<WidenableTerm> terms, QuadraticLikelihood likelihood)
    : terms_(std::move(terms)),
      likelihood_(std::move(likelihood)),
      widths_(Vector::Ones(std::ssize(terms_))),
      floors_(widths_),
      isClear_(terms_.size()),
      isPooled_(terms_.size()) {
  if (!(likelihood_.spareRows >= 1)) return;
  Vector flat = Vector::Ones(likelihood_.coefficients);
  for (const WidenableTerm& term : terms_) {
    flat.segment(term.first, term.count).setConstant(1e12);
    if (term.mayWidenIntercept) flat[term.intercept] = 1e12;
  }
  const Matrix factor = factorUnder(flat);
  const Vector estimates = solveFactored(factor, likelihood_.pull);
  Matrix root;
  for (Index t = 0; t < std::ssize(terms_); ++t) {
    const WidenableTerm& term = terms_[t];
    widths_[t] = reachOf(term, estimates);
    const double masking = maskingOf(term);
    if (!(widths_[t] > 1) && masking == 1) continue;
    if (root.size() == 0) root = invertUpper(factor);
    // Along a separation the likelihood is flat at its peak, so there this is nearly zero.
    const double wald = waldStatistic(term, estimates, root);
    if (wald > 1e-3) floors_[t] = masking;
    isClear_[t] = floors_[t] > 1 || isSignificant(t, wald);
    if (!isClear_[t] && wald > 1 && widths_[t] * term.sd > 2) doubtful_.push_back(t);
  }
}

bool Widening::isSignificant(Index term, double statistic) const {
  const auto degrees = static_cast<double>(terms_[term].count);
  return fUpperTail(statistic / degrees, degrees, likelihood_.spareRows) * std::ssize(terms_) < kSignificance;
}

/// Far values of a predictor can set its sd, and so the prior, while their outcomes are foregone and say nothing. This
/// is how many times that sd exceeds the one among the rows that do speak, or 1 if it hardly does.
double Widening::maskingOf(const WidenableTerm& term) const {
  constexpr double kSmallestMasking = 3;
  if (term.isDiscrete || term.isInteraction || term.intercept < 0) return 1;
  const Matrix& precision = likelihood_.precision;
  const double total = precision(term.intercept, term.intercept);
  const double shared = precision.row(term.intercept).segment(term.first, term.count).squaredNorm() / total;
  const double variance = (precision.diagonal().segment(term.first, term.count).sum() - shared) / total;
  const double masking = term.sd / term.interceptSd * std::sqrt(static_cast<double>(term.count) / variance);
  return std::isfinite(masking) && masking > kSmallestMasking ? masking : 1;
}

Matrix Widening::factorUnder(const Vector& widths) const {
  Matrix precision = likelihood_.precision;
  precision.diagonal().head(widths.size()) += widths.cwiseAbs2().cwiseInverse();
  return ridgedCholesky(precision).value_or(Matrix::Identity(precision.rows(), precision.rows()));
}

Vector Widening::firstWidths() {
  constexpr int kMostSteps = 8;
  // Sizes are measured under the very prior that they set, starting from wide. Directions along which the data separate
  // or say nothing then fall to zero, and drop out.
  for (Index t = 0; t < widths_.size(); ++t) widths_[t] = isClear_[t] ? std::max(widths_[t], floors_[t]) : 1;
  for (int step = 0; step < kMostSteps && widths_.maxCoeff() > 1; ++step) {
    const Vector estimates = solveFactored(factorUnder(widthsAt(0)), likelihood_.pull);
    const Vector before = widths_;
    for (Index t = 0; t < widths_.size(); ++t) {
      if (isClear_[t]) widths_[t] = std::max(floors_[t], reachOf(terms_[t], estimates));
    }
    if ((widths_.array() / before.array() - 1).abs().maxCoeff() < 0.02) break;
  }
  return widthsAt(0);
}

Vector Widening::widthsAt(Index doublings) const {
  const Matrix& precision = likelihood_.precision;
  Vector variances = Vector::Ones(likelihood_.coefficients);
  for (Index t = 0; const WidenableTerm& term : terms_) {
    const double variance = square(isPooled_[t] ? std::ldexp(1.0, static_cast<int>(doublings)) : widths_[t]);
    variances.segment(term.first, term.count).setConstant(variance);
    ++t;
    if (!term.mayWidenIntercept) continue;
    // The data fix the linear predictor at their own centre, so a slope moves its balanced average by this much.
    const auto levers = precision.row(term.intercept).segment(term.first, term.count);
    const double moved = (variance - 1) * (levers / precision(term.intercept, term.intercept)).squaredNorm();
    if (std::isfinite(moved)) variances[term.intercept] += moved;
  }
  return variances.cwiseSqrt();
}

Vector Widening::nextWidths(const TrialFit& fit) {
  const double score = fit.logEvidence - kChargeForDoubling * static_cast<double>(doublings_);
  isLatestBest_ = score > bestScore_ || doublings_ == 0;
  if (isLatestBest_) {
    bestScore_ = score;
    bestDoublings_ = doublings_;
  }
  // A wider prior can win at most the likelihood's headroom and the prior's penalty, and each doubling costs log 2 for
  // every direction that the data have settled.
  double hope = score - bestScore_ + fit.headroom - kChargeForDoubling;
  for (std::size_t t = 0; t < terms_.size(); ++t) {
    const WidenableTerm& term = terms_[t];
    const double penalty = fit.means.segment(term.first, term.count).squaredNorm();
    const double settled = static_cast<double>(term.count) - fit.variances.segment(term.first, term.count).sum();
    // A category joins only if it strains against its own prior, or its rare levels would come loose for nothing.
    if (doublings_ == 0) isPooled_[t] = widths_[t] == 1 && (!term.isDiscrete || penalty - settled > 1);
    if (isPooled_[t]) hope += penalty / 2 - settled * std::numbers::ln2;
  }
  const bool isAnyPooled = std::ranges::find(isPooled_, true) != isPooled_.end();
  return hope > 0 && isAnyPooled && doublings_ < kMostDoublings ? widthsAt(++doublings_) : Vector();
}

double Widening::charge() const { return kChargeForDoubling * static_cast<double>(bestDoublings_); }

}  // namespace credence
