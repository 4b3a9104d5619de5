// A family's density, moments, tails, quantiles and simulator all describe one distribution.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "wrappings.hpp"

namespace credence {
namespace {

/// A value of a discrete response, or a narrow cell of a continuous one, with its probability.
struct Cell {
  double y;
  double upperEdge;
  /// Times the density, it gives the probability.
  double width = 1;
  double probability = 0;
};

/// They are even in the asinh of the link, so they reach far into both tails.
std::vector<Cell> continuousCells(Link link) {
  constexpr double kStep = 0.001;
  const auto responseAt = [&](double step) {
    const double place = 0.5 * std::sinh(kStep * step);
    return link == Link::identity ? place : link == Link::log ? std::exp(place) : 1 / (1 + std::exp(-place));
  };
  const int last = link == Link::identity ? 6500 : 4800;
  std::vector<Cell> cells;
  for (int k = -last; k < last; ++k) {
    cells.push_back({responseAt(k + 0.5), responseAt(k + 1), responseAt(k + 1) - responseAt(k)});
  }
  return cells;
}

class EachFamily : public testing::TestWithParam<Wrapping> {
 protected:
  EachFamily() {
    const FamilyEntry& entry = GetParam().entry();
    if (entry.isContinuous()) {
      if (!GetParam().zeros.empty()) cells.push_back({0, 0});
      for (const Cell& cell : continuousCells(entry.link)) cells.push_back(cell);
    } else {
      const int last = entry.support == Support::count ? 400 : entry.hasLevels() ? 3 : static_cast<int>(trials);
      for (int y = 0; y <= last; ++y) cells.push_back({static_cast<double>(y), static_cast<double>(y)});
    }
    Vector y(cells.size());
    std::ranges::transform(cells, y.begin(), &Cell::y);
    responses = responsesOf(GetParam(), y);
    family->prepare(responses);
    for (Index i = 0; Cell& cell : cells) {
      cell.probability = cell.width * std::exp(family->logDensities(responses, i++, arguments)[0]);
    }
  }

  /// A modest spread, and where there are degrees of freedom, enough for a variance.
  [[nodiscard]] Matrix chosenArguments() const {
    const std::vector<Shape>& shapes = GetParam().entry().shapes;
    Matrix chosen = Matrix::Constant(1, family->argumentCount(), -1);
    chosen(0, 0) = 0.6;
    if (!shapes.empty() && shapes.back().floor > 0) chosen(0, chosen.cols() - 1) = 2.5;
    if (GetParam().entry().hasLevels()) chosen(0, 2) = 0.2;
    return chosen;
  }

  [[nodiscard]] double expectation(auto&& of) const {
    double total = 0;
    for (const Cell& cell : cells) total += cell.probability * of(cell.y);
    return total;
  }

  [[nodiscard]] double upTo(double edge) const {
    return expectation([&](double y) { return y <= edge; });
  }

  /// The upper edge of the cell in which the distribution function reaches this.
  [[nodiscard]] double quantile(double probability) const {
    for (const Cell& cell : cells) {
      probability -= cell.probability;
      if (probability <= 0) return cell.upperEdge;
    }
    return cells.back().upperEdge;
  }

  std::unique_ptr<Family> family = GetParam().make();
  double trials = GetParam().trials();
  Matrix arguments = chosenArguments();
  std::vector<Cell> cells;
  Responses responses;
};

TEST_P(EachFamily, DensityHasMassOneAndTheStatedMoments) {
  const double tolerance = GetParam().entry().isContinuous() ? 1e-5 : 1e-10;
  const Mixture stated = family->moments(responses, 0, arguments);
  const double mean = trials * stated.means[0];
  EXPECT_NEAR(expectation([](double) { return 1; }), 1, tolerance);
  EXPECT_NEAR(expectation([](double y) { return y; }), mean, tolerance);
  EXPECT_NEAR(expectation([&](double y) { return (y - mean) * (y - mean); }), trials * stated.variances[0], tolerance);
}

TEST_P(EachFamily, QuantilesInvertTheDistributionFunction) {
  Mixture moments = family->moments(responses, 0, arguments);
  moments.weights = Vector::Ones(1);
  for (const double tail : {0.005, 0.025, 0.1, 0.3, 0.45}) {
    const std::array levels{Level(tail), Level(1 - tail)};
    const auto found = family->quantiles(responses, 0, arguments, moments, levels);
    for (const std::size_t k : {0, 1}) {
      const double want = quantile(levels[k].probability);
      // The width of a cell.
      const double tolerance = GetParam().entry().isContinuous() ? 0.002 * std::max(std::abs(want), 1.0) : 1e-12;
      EXPECT_NEAR(trials * found[k], want, tolerance) << levels[k].probability;
    }
  }
}

TEST_P(EachFamily, TheSimulatorFollowsTheDensity) {
  constexpr Index kDraws = 40000;
  Random random(1, Stream::observations);
  const Vector drawn = trials * family->simulate(responses, 0, arguments.replicate(kDraws, 1), random);
  for (const double probability : {0.002, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 0.998}) {
    const double edge = quantile(probability) + 1e-9;
    const double want = std::min(upTo(edge), 1.0);
    const double share = static_cast<double>((drawn.array() <= edge).count()) / kDraws;
    EXPECT_NEAR(share, want, 4 * std::sqrt(want * (1 - want) / kDraws) + 1e-12) << probability;
  }
}

INSTANTIATE_TEST_SUITE_P(Families, EachFamily, testing::ValuesIn(allDistributions()),
                         [](const auto& each) { return each.param.name(); });

class EachCensoredFamily : public EachFamily {};

TEST_P(EachCensoredFamily, TailsAreIntegralsOfTheDensity) {
  const double total = upTo(cells.back().y);
  for (const double probability : {1e-9, 0.01, 0.5, 0.99, 1 - 1e-9}) {
    const double edge = quantile(total * probability);
    Responses censored = responsesOf(GetParam(), Vector::Constant(2, edge));
    censored.censoring = Vector{{-1, 1}};
    family->prepare(censored);
    const double above = expectation([&](double y) { return y > edge; });
    EXPECT_NEAR(family->logDensities(censored, 0, arguments)[0], std::log(upTo(edge)), 1e-3) << probability;
    EXPECT_NEAR(family->logDensities(censored, 1, arguments)[0], std::log(above), 1e-3) << probability;
  }
}

std::vector<Wrapping> allThatCanBeCensored() {
  std::vector<Wrapping> all = allDistributions();
  std::erase_if(all, [](const Wrapping& wrapping) { return !canBeCensored(wrapping); });
  return all;
}

INSTANTIATE_TEST_SUITE_P(Families, EachCensoredFamily, testing::ValuesIn(allThatCanBeCensored()),
                         [](const auto& each) { return each.param.name(); });

double logDensityOf(const std::string& name, double y, const Matrix& arguments) {
  const Wrapping wrapping{name};
  const auto family = wrapping.make();
  Responses responses = responsesOf(wrapping, Vector::Constant(1, y));
  family->prepare(responses);
  return family->logDensities(responses, 0, arguments)[0];
}

TEST(NegativeBinomial, TendsSmoothlyToPoisson) {
  for (const double y : {0.0, 3.0, 31.0}) {
    const double poisson = logDensityOf("poisson", y, Matrix{{std::log(20)}});
    for (const double kappa : {1e-4, 1e-6, 1e-9, 1e-100}) {
      const double found = logDensityOf("negbinomial", y, Matrix{{std::log(20), std::log(kappa)}});
      // Two terms of this size cancel.
      const double rounding = std::numeric_limits<double>::epsilon() * y * -std::log(kappa * kappa);
      EXPECT_NEAR(found - poisson, kappa * kappa * ((y - 20) * (y - 20) - y) / 2, 1e-12 + rounding)
          << y << " " << kappa;
    }
  }
}

TEST(Student, TendsSmoothlyToNormal) {
  for (const double y : {0.0, 1.5, -4.0}) {
    const double normal = logDensityOf("gaussian", y, Matrix{{0, 0}});
    for (const double nu : {1e7, 1e10, 1e100}) {
      const double found = logDensityOf("student", y, Matrix{{0, 0, std::log(nu - 1)}});
      EXPECT_NEAR(found - normal, (std::pow(y, 4) - 2 * y * y - 1) / (4 * nu), 1e-11) << y << " " << nu;
    }
  }
}

}  // namespace
}  // namespace credence
