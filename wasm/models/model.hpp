#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "models/family.hpp"
#include "models/target.hpp"

namespace credence {

/// Rows in the prior's coordinates: η = offset + z u, with u ~ N(0, I) beforehand.
struct Observations {
  Matrix z;
  Vector y;
  Vector trials;
  Vector offset;
};

/// What is known of a family's scale.
struct ScalePrior {
  /// The mean of its exponential prior; 0 when the scale is not a parameter.
  double mean = 0;
  /// Its value otherwise.
  double known = 1;

  [[nodiscard]] bool isFree() const { return mean > 0; }
  /// As a density of the scale's log.
  [[nodiscard]] ScaleTerms logDensity(double logScale) const;

  void fields(auto&& field) {
    field("mean", mean);
    field("known", known);
  }
};

struct RowRange {
  Index first;
  Index count;
};

/// A log density to second order.
struct Expansion {
  double value = 0;
  Vector gradient;
  /// Minus the Hessian, in the upper triangle. Empty unless asked for.
  Matrix precision;
};

/// How well a pass over the rows should find the Hessian. A rough one is in single precision.
enum class Hessian : std::uint8_t { none, rough, exact };

struct ExpansionRequest {
  Vector point;
  Hessian hessian = Hessian::exact;
  /// If not empty, the likelihood is averaged over the coefficients `point + spread × N(0, I)`.
  Matrix spread;
  /// Leaves out the coefficients' prior.
  bool isFlat = false;
};

/// A posterior, up to its evidence. Its parameters are u, then the log of the scale if that is free.
class Model final : public Target {
 public:
  /// With a `mixing`, the rows are still the design's own, and η = offset + z × mixing × u.
  Model(const Family& family, Observations data, ScalePrior scale, const Matrix& mixing = {}, double timesEachRow = 1);

  [[nodiscard]] const Family& family() const { return *family_; }
  [[nodiscard]] const Observations& data() const { return data_; }
  [[nodiscard]] const ScalePrior& scale() const { return scale_; }
  [[nodiscard]] Index rows() const { return data_.z.rows(); }
  [[nodiscard]] Index coefficients() const { return data_.z.cols(); }
  [[nodiscard]] Index dimension() const override { return coefficients() + (scale_.isFree() ? 1 : 0); }
  [[nodiscard]] double cost() const override;
  /// The part of the log likelihood that no parameter changes.
  [[nodiscard]] double constant() const { return constant_; }

  [[nodiscard]] Vector priorMode() const;
  [[nodiscard]] double logPrior(const Vector& point) const;
  [[nodiscard]] std::unique_ptr<Density> whitened(const Vector& mean, const Matrix& spread) const override;
  [[nodiscard]] Matrix mirroredLogDensities(const Vector& centre, const Matrix& steps) const override;

  /// The weights of z's columns at each column of `points`.
  [[nodiscard]] Matrix weightsOf(const MatrixView& points) const;
  /// Takes rows with z's columns to the prior's coordinates, in place.
  void mix(Eigen::Ref<Matrix> rows) const;
  /// How far each row's linear predictor moves along `direction`.
  [[nodiscard]] Vector shifts(const VectorView& direction) const;
  [[nodiscard]] double logScaleAt(const Vector& point) const;
  [[nodiscard]] Outcomes outcomes(RowRange range) const;
  /// Between them, these add every term that is not a sum over the rows.
  void addCoefficientPrior(const Vector& point, Expansion& sum) const;
  void addScaleTerms(const Vector& point, Expansion& sum) const;
  /// Multiplies the sd of each coefficient's prior.
  void stretch(const Vector& factors);

  /// Large data is worked on in ranges of rows: each of these two gives a range's share...
  [[nodiscard]] Expansion expandRows(const ExpansionRequest& request, RowRange range) const;
  [[nodiscard]] Matrix sweepRows(const Vector& centre, const Matrix& steps, RowRange range) const;
  /// ...and each of these turns the sum of the shares into the log density; the first without the coefficients' prior.
  void complete(const Vector& point, Expansion& sum) const;
  void complete(const Vector& centre, const Matrix& steps, Matrix& sum) const;

  [[nodiscard]] Model without(Index row) const;
  /// One in `factor` of the rows, evenly spread, each counted often enough to stand in for the rest.
  [[nodiscard]] Model thinned(Index factor) const;

 private:
  [[nodiscard]] Model select(const std::vector<RowRange>& runs, double timesEachRow) const;
  [[nodiscard]] Matrix mirroredLogScales(const Vector& centre, const Matrix& steps) const;
  [[nodiscard]] Vector predictor(const Vector& weights, RowRange range) const;

  const Family* family_;
  Observations data_;
  ScalePrior scale_;
  /// Empty, or square with a side of `dimension()`.
  Matrix mixing_;
  double timesEachRow_;
  double constant_ = 0;
  Vector distinctCounts_;
  Vector timesEachCount_;
};

}  // namespace credence
