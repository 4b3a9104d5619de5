#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

struct ReferenceLevel {
  std::string column;
  std::string level;

  void fields(auto&& field) {
    field("column", column);
    field("level", level);
  }
};

struct SkippedRows {
  std::string reason;
  /// Zero-based rows of the table.
  Vector rows;

  void fields(auto&& field) {
    field("reason", reason);
    field("rows", rows);
  }
};

/// A column of the table on the right-hand side.
struct Predictor {
  std::string name;
  /// For one used as a category; the reference comes first.
  std::optional<std::vector<std::string>> levels;

  void fields(auto&& field) {
    field("name", name);
    field("levels", levels);
  }
};

/// What one name or call in the formula meant on the fitted data.
struct Learnt {
  std::string label;
  /// A column's type.
  std::string type;
  /// A transform's centre, basis or statistic.
  Vector numbers;

  void fields(auto&& field) {
    field("label", label);
    field("type", type);
    field("numbers", numbers);
  }
};

/// An expression that terms multiply, such as x, log(x) or poly(x, 3).
struct Variable {
  std::string label;
  /// Empty unless it is a category; the reference comes first.
  std::vector<std::string> levels;
  /// The table's columns that it reads.
  std::vector<std::string> columns;

  void fields(auto&& field) {
    field("label", label);
    field("levels", levels);
    field("columns", columns);
  }
};

/// One variable's part in a term.
struct Part {
  std::size_t variable = 0;
  /// Its number of columns. A category with fewer columns than levels leaves out its reference.
  Index width = 1;

  void fields(auto&& field) {
    field("variable", variable);
    field("width", width);
  }
};

/// The least and the greatest fitted value of a numeric variable or column. Dates are in days.
struct Extent {
  std::string label;
  double lowest = 0;
  double highest = 0;

  void fields(auto&& field) {
    field("label", label);
    field("lowest", lowest);
    field("highest", highest);
  }
};

/// A formula with everything it learnt from the data frozen, so that new rows get the same columns.
struct Recipe {
  std::string family;
  std::string response;
  /// When true, the first column is "(Intercept)" and holds ones.
  bool hasIntercept = true;
  std::vector<std::string> columnNames;
  /// The term that each column belongs to, as R labels it.
  std::vector<std::string> columnTerms;

  std::vector<std::string> responseColumns;
  /// For a two-valued response: its sorted values, and the one that counts as 1.
  std::optional<std::vector<std::string>> responseLevels;
  std::optional<std::string> event;
  std::vector<Predictor> predictors;
  std::vector<std::string> terms;
  std::vector<std::string> offsets;

  std::vector<Variable> variables;
  /// One list for each of `terms`.
  std::vector<std::vector<Part>> parts;
  std::vector<Learnt> learnt;
  std::vector<Extent> extents;

  void fields(auto&& field) {
    field("family", family);
    field("response", response);
    field("hasIntercept", hasIntercept);
    field("columnNames", columnNames);
    field("columnTerms", columnTerms);
    field("responseColumns", responseColumns);
    field("responseLevels", responseLevels);
    field("event", event);
    field("predictors", predictors);
    field("terms", terms);
    field("offsets", offsets);
    field("variables", variables);
    field("parts", parts);
    field("learnt", learnt);
    field("extents", extents);
  }
};

}  // namespace credence
