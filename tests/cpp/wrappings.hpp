#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "models/model.hpp"
#include "random_data.hpp"

/// Every family of the registry with all that can wrap it, and rows simulated from each.
namespace credence {

struct Wrapping {
  std::string family;
  std::string zeros;
  /// "formula", "known" or empty.
  std::string noise;
  /// Some rows on the left, some on the right and some not at all.
  bool isCensored = false;
  bool isWeighted = false;

  [[nodiscard]] const FamilyEntry& entry() const { return familyNamed(family); }
  [[nodiscard]] double trials() const { return entry().support == Support::successes ? 7 : 1; }

  /// Four levels stand for their places from 0, so that a simulated score is also a response.
  [[nodiscard]] FamilyOptions options() const {
    return {.zeros = zeros,
            .hasNoiseFormula = noise == "formula",
            .knownNoise = noise == "known" ? std::optional(0.8) : std::nullopt,
            .scores = entry().hasLevels() ? Vector{{0, 1, 2, 3}} : Vector()};
  }

  [[nodiscard]] std::unique_ptr<Family> make() const { return entry().make(entry(), options()); }

  [[nodiscard]] std::string name() const {
    return family + (zeros.empty() ? "" : "_" + zeros) + (noise.empty() ? "" : "_sigma_" + noise) +
           (isCensored ? "_censored" : "") + (isWeighted ? "_weighted" : "");
  }

  friend std::ostream& operator<<(std::ostream& out, const Wrapping& wrapping) { return out << wrapping.name(); }
};

/// The wrappings that change the distribution of a row.
inline std::vector<Wrapping> allDistributions() {
  std::vector<Wrapping> all;
  for (const FamilyEntry& entry : allFamilies()) {
    std::vector<std::string> kindsOfZeros = entry.zeros();
    kindsOfZeros.emplace_back();
    for (const std::string& zeros : kindsOfZeros) {
      all.push_back({entry.name, zeros});
      if (!entry.hasNoise()) continue;
      for (const char* noise : {"formula", "known"}) all.push_back({entry.name, zeros, noise});
    }
  }
  return all;
}

inline bool canBeCensored(const Wrapping& wrapping) {
  return wrapping.entry().isContinuous() && wrapping.zeros.empty();
}

inline std::vector<Wrapping> allWrappings() {
  std::vector<Wrapping> all;
  for (const Wrapping& plain : allDistributions()) {
    for (const bool isWeighted : {false, true}) {
      all.push_back({plain.family, plain.zeros, plain.noise, false, isWeighted});
      if (canBeCensored(plain)) all.push_back({plain.family, plain.zeros, plain.noise, true, isWeighted});
    }
  }
  return all;
}

/// Rows without their `first` and `second`.
inline Responses responsesOf(const Wrapping& wrapping, const Vector& y) {
  Responses responses{.y = y, .trials = Vector::Constant(y.size(), wrapping.trials())};
  if (wrapping.noise == "known") responses.errors = Vector::Constant(y.size(), 0.5);
  return responses;
}

inline Layout layoutOf(const Wrapping& wrapping, Index columns) {
  const auto family = wrapping.make();
  Layout layout{.coefficients = columns * family->linearCount()};
  if (wrapping.entry().hasLevels()) {
    layout.thresholds = family->sharedCount();
  } else {
    layout.shapes.assign(wrapping.entry().shapes.end() - family->sharedCount(), wrapping.entry().shapes.end());
  }
  return layout;
}

/// A row for each row: its linear arguments and then the shared ones, worked out without the code under test.
inline Matrix argumentsAt(const std::vector<DenseBlock>& blocks, const Family& family, const Vector& point) {
  const Index columns = blocks[0].x.cols();
  Matrix arguments(blocks[0].x.rows(), family.argumentCount());
  for (Index a = 0; a < family.linearCount(); ++a) {
    const auto& [x, offset] = blocks[blocks.size() > 1 ? a : 0];
    arguments.col(a) = offset + x.lazyProduct(point.segment(a * columns, columns));
  }
  arguments.rightCols(family.sharedCount()).rowwise() = point.tail(family.sharedCount()).transpose();
  return arguments;
}

/// Each linear argument has this many columns of its own and an offset, except that choices share theirs.
inline Design simulatedDesign(const Wrapping& wrapping, Index rows, Index columns) {
  const auto family = wrapping.make();
  Design design{.responses = responsesOf(wrapping, Vector::Zero(rows))};
  const Index blocks = wrapping.entry().support == Support::unordered ? 1 : family->linearCount();
  for (Index a = 0; a < blocks; ++a) {
    const auto seed = static_cast<double>(10 * a);
    design.blocks.push_back({normalMatrix(rows, columns, seed + 1), 0.3 * normalMatrix(rows, 1, seed + 2)});
  }
  Vector truth = Vector::Constant(layoutOf(wrapping, columns).dimension(), 0.3);
  truth.tail(family->sharedCount()).setConstant(wrapping.entry().hasLevels() ? -0.4 : -1);
  if (family->sharedCount() > 0 && !wrapping.entry().hasLevels() && wrapping.entry().shapes.back().floor > 0) {
    truth.tail(1).setOnes();
  }
  const Matrix arguments = argumentsAt(design.blocks, *family, truth);

  Responses& responses = design.responses;
  Random random(3, Stream::observations);
  for (double& error : responses.errors) error += random.uniform();
  family->prepare(responses);
  for (Index i = 0; i < rows; ++i) {
    const double drawn = family->simulate(responses, i, arguments.row(i), random)[0];
    responses.y[i] = wrapping.entry().isContinuous() ? drawn : std::round(drawn * wrapping.trials());
  }
  if (wrapping.isCensored) responses.censoring = normalMatrix(rows, 1, 4).array().round().max(-1).min(1);
  if (wrapping.isWeighted) responses.weights = (0.5 * normalMatrix(rows, 1, 5)).array().exp();
  family->prepare(responses);
  return design;
}

inline Model modelOf(const Wrapping& wrapping, Design design, const Matrix& mixing = {}) {
  const Layout layout = layoutOf(wrapping, design.blocks[0].x.cols());
  Recipe recipe{.family = wrapping.family, .familyOptions = wrapping.options(), .isCensored = wrapping.isCensored};
  recipe.codings.resize(design.blocks.size());
  return {{recipe, design}, layout, mixing};
}

}  // namespace credence
