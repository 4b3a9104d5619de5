#include <gtest/gtest.h>

#include <numbers>

#include "design/value.hpp"
#include "frames.hpp"

namespace credence {
namespace {

using frames::categories;
using frames::numbers;
using Names = std::vector<std::string>;

Frame table() {
  return {6,
          {numbers("y", {1, 5, 2, 7, 3, 9}), numbers("x", {1, 2, 4, 7, 11, 16}),
           categories("g", {"c", "b", "a", "c", "b", "a"}), categories("h", {"u", "u", "u", "v", "v", "v"}),
           numbers("gap", {kMissingValue, 2, 3, kMissingValue, 5, 6})}};
}

Names namesOf(const std::string& formula) { return learnDesign(table(), formula, {}).recipe.codings[0].columnNames; }

void expectNear(const Matrix& got, const Matrix& want) {
  ASSERT_EQ(got.rows(), want.rows());
  ASSERT_EQ(got.cols(), want.cols());
  for (Index i = 0; i < got.size(); ++i) EXPECT_NEAR(got(i), want(i), 1e-12) << "entry " << i;
}

TEST(Contrasts, FollowTheMarginalityRuleOfR) {
  EXPECT_EQ(namesOf("y ~ g * h"), (Names{"(Intercept)", "gb", "gc", "hv", "gb:hv", "gc:hv"}));
  EXPECT_EQ(namesOf("y ~ 0 + x + h + g"), (Names{"x", "hu", "hv", "gb", "gc"}));
  EXPECT_EQ(namesOf("y ~ g:x"), (Names{"(Intercept)", "ga:x", "gb:x", "gc:x"}));
  EXPECT_EQ(namesOf("y ~ x + g:x"), (Names{"(Intercept)", "x", "x:gb", "x:gc"}));
  EXPECT_EQ(namesOf("y ~ h / g"), (Names{"(Intercept)", "hv", "hu:gb", "hv:gb", "hu:gc", "hv:gc"}));
  EXPECT_EQ(namesOf("y ~ I(x > 3) + poly(x, 1)"), (Names{"(Intercept)", "I(x > 3)TRUE", "poly(x, 1)"}));
}

TEST(Interactions, MultiplyTheirPartsWithTheFirstVaryingFastest) {
  const Design design = learnDesign(table(), "y ~ 0 + h:poly(x, 2, raw = TRUE):gap", {}).design;
  expectNear(design.blocks[0].x, Matrix{{4, 0, 8, 0}, {12, 0, 48, 0}, {0, 55, 0, 605}, {0, 96, 0, 1536}});
}

TEST(MissingRows, AreDroppedBeforeUnusedLevelsAre) {
  const auto [recipe, design, variables] = learnDesign(table(), "y ~ g + gap + offset(x)", {});
  EXPECT_EQ(recipe.codings[0].columnNames, (Names{"(Intercept)", "gb", "gap"}));
  EXPECT_EQ(design.rows, (std::vector<Index>{1, 2, 4, 5}));
  expectNear(design.blocks[0].x, Matrix{{1, 1, 2}, {1, 0, 3}, {1, 1, 5}, {1, 0, 6}});
  expectNear(design.responses.y, Vector{{5, 2, 3, 9}});
  expectNear(design.blocks[0].offset, Vector{{2, 4, 11, 16}});
  ASSERT_EQ(design.skipped.size(), 1U);
  EXPECT_EQ(design.skipped[0].reason, "gap is missing");
  expectNear(design.skipped[0].rows, Vector{{0, 3}});
}

TEST(Poly, MatchesROnFittedAndNewRows) {
  const auto [recipe, design, variables] = learnDesign(table(), "y ~ 0 + poly(x, 3)", {});
  expectNear(design.blocks[0].x.row(0), Matrix{{-0.451622302330945, 0.44249767886871, -0.422200330920749}});
  expectNear(design.blocks[0].x.transpose() * design.blocks[0].x, Matrix::Identity(3, 3));
  expectNear(applyRecipe(recipe, {1, {numbers("x", {20})}}, false).blocks[0].x,
             Matrix{{1.01937605383271, 1.94382908931612, 4.95240988170038}});
}

TEST(Poly, DoesNotDependOnWhereZeroLies) {
  expectNear(learnDesign(table(), "y ~ poly(x + 1e14, 3)", {}).design.blocks[0].x,
             learnDesign(table(), "y ~ poly(x, 3)", {}).design.blocks[0].x);
}

TEST(Fourier, GivesTheSinesAndThenTheCosines) {
  const auto [recipe, design, variables] = learnDesign(table(), "y ~ 0 + fourier(x, 8, 2)", {});
  EXPECT_EQ(recipe.codings[0].columnNames[2], "fourier(x, 8, 2)cos1");
  const double root = std::numbers::sqrt2 / 2;
  expectNear(design.blocks[0].x.topRows(2), Matrix{{root, 1, root, 0}, {1, 0, 0, -1}});
  EXPECT_EQ(design.blocks[0].x(2, 0), 0);
}

TEST(Transforms, AreFrozenAtFitTime) {
  const Recipe recipe = learnDesign(table(), "y ~ 0 + scale(gap) + I(x - median(x)) + I(x / max(x))", {}).recipe;
  const Design design = applyRecipe(recipe, {1, {numbers("gap", {14}), numbers("x", {32})}}, false);
  expectNear(design.blocks[0].x, Matrix{{10 / std::sqrt(10.0 / 3), 26.5, 2}});
}

TEST(Transforms, DropTheSameRowsWhenFrozen) {
  for (const char* formula : {"y ~ I(x - mean(gap))", "y ~ scale(x, center = min(gap), scale = FALSE)"}) {
    const auto [recipe, design, variables] = learnDesign(table(), formula, {});
    expectNear(applyRecipe(recipe, table(), true).blocks[0].x, design.blocks[0].x);
  }
}

TEST(Levels, MergeRoundingErrorsButNotLongIdentifiers) {
  const Frame frame{4, {numbers("y", {1, 2, 4, 3}), numbers("id", {0.1 + 0.2, 0.3, 1e15 + 1, 1e15 + 2})}};
  EXPECT_EQ(learnDesign(frame, "y ~ factor(id)", {}).recipe.codings[0].variables[0].levels,
            (Names{"0.3", "1000000000000001", "1000000000000002"}));
}

TEST(NewRows, AreSkippedEachForItsOwnReason) {
  const Recipe recipe = learnDesign(table(), "y ~ log(x) + g", {}).recipe;
  const Frame fresh{4, {numbers("x", {-1, 1, kMissingValue, 1}), categories("g", {"a", "z", "z", "c"})}};
  const Design design = applyRecipe(recipe, fresh, false);
  expectNear(design.blocks[0].x, Matrix{{1, 0, 0, 1}});
  Names reasons;
  for (const auto& [reason, rows] : design.skipped) reasons.push_back(reason + " " + formatNumber(rows[0]));
  EXPECT_EQ(reasons,
            (Names{"x is missing 2", "log(x) is not a finite number 0", "g has a level that the fit never saw 1"}));
}

TEST(NewRows, MayBeNone) {
  const Recipe recipe = learnDesign(table(), "y ~ poly(x, 2) * g + I(x - mean(x))", {}).recipe;
  const Design design = applyRecipe(recipe, {0, {numbers("x", {}), numbers("g", {})}}, false);
  EXPECT_EQ(design.blocks[0].x.rows(), 0);
  EXPECT_EQ(design.blocks[0].x.cols(), 10);
}

TEST(Trials, AreReadWithoutTheSuccessesWhereTheFormulaAllows) {
  const auto [recipe, design, variables] = learnDesign(table(), "cbind(x, 2 * y) ~ 1", {});
  expectNear(design.responses.trials, Vector{{3, 12, 8, 21, 17, 34}});
  expectNear(applyRecipe(recipe, {1, {numbers("y", {4})}}, false).responses.trials, Vector{{1}});
  const Frame counted{2, {numbers("s", {1, 2}), numbers("n", {5, 7})}};
  const Recipe outOf = learnDesign(counted, "cbind(s, n - s) ~ 1", {}).recipe;
  expectNear(applyRecipe(outOf, {2, {numbers("n", {40, kMissingValue})}}, false).responses.trials, Vector{{40, 1}});
}

TEST(PlainColumns, AreReadOnceAndStraightIntoTheDesign) {
  std::vector<const double*> targets;
  Frame frame = table();
  frame.columns[1].read = [&](double* target) {
    targets.push_back(target);
    std::fill_n(target, 6, 2.0);
  };
  const LearntDesign learnt = learnDesign(frame, "y ~ x", {});
  EXPECT_EQ(targets, (std::vector{learnt.design.blocks[0].x.col(1).data()}));
}

TEST(Limits, AreCheckedBeforeAnyValueIsRead) {
  Frame frame = table();
  frame.rowCount = 10'000'001;
  for (FrameColumn& column : frame.columns) column.read = [](double* /*target*/) { FAIL(); };
  EXPECT_THROW(learnDesign(frame, "y ~ x", {}), Error);
}

}  // namespace
}  // namespace credence
