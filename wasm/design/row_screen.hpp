#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/messages.hpp"
#include "design/recipe.hpp"

namespace credence {

/// Which rows of a table can be used, and why the others cannot.
class RowScreen {
 public:
  /// In order of priority: a row keeps the first reason of the earliest cause.
  enum class Cause : std::uint8_t { kMissing, kUnseen, kInvalid };

  explicit RowScreen(Index rowCount) : reasonOf_(static_cast<std::size_t>(rowCount), 0) {}

  [[nodiscard]] bool keeps(Index row) const { return reasonOf_[static_cast<std::size_t>(row)] == 0; }

  /// Leaves out the rows for which `fails(row)` holds.
  void skipWhere(Cause cause, const std::string& reason, auto&& fails) {
    reasons_.push_back({cause, reason});
    for (Index row = 0; row < std::ssize(reasonOf_); ++row) {
      if (fails(row)) skip(row);
    }
  }

  void skipMissing(const VectorView& values, const std::string& column);
  void skipNonFinite(const VectorView& values, const std::string& label);

  /// Throws if any row is invalid, since at fit time leaving it out would bias the result.
  void refuseInvalid() const;
  /// Throws if no row is left.
  void refuseEmpty() const;

  [[nodiscard]] std::vector<Index> kept() const;
  [[nodiscard]] std::vector<SkippedRows> skipped() const;

 private:
  struct Reason {
    Cause cause;
    std::string text;
  };

  /// For the latest reason.
  void skip(Index row);

  std::vector<Reason> reasons_;
  /// One more than the index into `reasons_`; 0 for a row that is kept.
  std::vector<std::uint32_t> reasonOf_;
};

/// "Age is missing (177 rows) and Fare is missing (row 12)".
std::string describeSkipped(const std::vector<SkippedRows>& skipped);

}  // namespace credence
