#include "design/columns.hpp"

#include <algorithm>
#include <cmath>

#include "design/arguments.hpp"
#include "design/levels.hpp"
#include "kernels/products.hpp"

namespace credence {
namespace {

bool isUnread(const Value& value) { return value.numbers.cols() == 0; }

/// Writes the columns of one term.
class TermWriter {
 public:
  TermWriter(Evaluator& evaluator, const Recipe& recipe, const std::vector<Expression>& variables,
             const std::vector<Value>& values)
      : evaluator_(evaluator), recipe_(recipe), variables_(variables), values_(values) {}

  /// Returns the number of columns written from `first` on. Each part multiplies the columns of those before it.
  Index write(const std::vector<Part>& parts, Matrix& x, Index first) {
    Index width = 1;
    for (const Part& part : parts) {
      const bool isFirst = &part == parts.data();
      const Value& value = values_[part.variable];
      if (isUnread(value)) {
        if (!isFirst) scratch_.resize(x.rows());
        evaluator_.readPlain(variables_[part.variable].text, isFirst ? x.data() + (first * x.rows()) : scratch_.data());
      }
      // Backwards, so that the columns being multiplied are overwritten last.
      for (Index k = part.width - 1; k >= 0; --k) {
        if (isFirst) {
          if (!isUnread(value)) writePart(part, k, x.col(first + k));
          continue;
        }
        scratch_.resize(x.rows());
        if (!isUnread(value)) writePart(part, k, scratch_);
        for (Index j = 0; j < width; ++j) x.col(first + (k * width) + j) = x.col(first + j).cwiseProduct(scratch_);
      }
      width *= part.width;
    }
    return width;
  }

 private:
  void writePart(const Part& part, Index k, Eigen::Ref<Vector> target) const {
    const Value& value = values_[part.variable];
    if (!value.isCategory()) {
      target = value.numbers.col(k);
      return;
    }
    const auto level = static_cast<double>(std::ssize(recipe_.variables[part.variable].levels) - part.width + k);
    std::transform(value.numbers.data(), value.numbers.data() + target.size(), target.data(),
                   [level](double index) { return index == level ? 1.0 : 0.0; });
  }

  Evaluator& evaluator_;
  const Recipe& recipe_;
  const std::vector<Expression>& variables_;
  const std::vector<Value>& values_;
  Vector scratch_;
};

/// Moves the kept rows of `columns` columns to the front of their storage.
void pack(double* values, Index rowCount, Index columns, const std::vector<Index>& rows) {
  double* next = values;
  for (Index column = 0; column < columns; ++column) {
    for (const Index row : rows) *next++ = values[(column * rowCount) + row];
  }
}

}  // namespace

std::vector<Value> evaluateVariables(Evaluator& evaluator, const std::vector<Expression>& variables) {
  std::vector<Value> values;
  double columns = 0;
  for (const Expression& variable : variables) {
    Value& value = values.emplace_back(evaluator.isPlain(variable) ? Value{} : evaluator.evaluate(variable));
    columns += static_cast<double>(std::max<Index>(1, value.numbers.cols()));
    requireWithinLimits(evaluator.rowCount(), columns, label(variable));
    if (value.isConstant) throw FormulaError(variable.at, label(variable) + " is a constant, so it cannot be a term.");
    for (const auto& column : value.numbers.colwise()) evaluator.screen().skipNonFinite(column, label(variable));
  }
  return values;
}

void writeColumns(Evaluator& evaluator, const Recipe& recipe, const std::vector<Expression>& variables,
                  std::vector<Value>& values, Design& design) {
  for (std::size_t v = 0; v < values.size(); ++v) {
    const auto& [name, levels, columns] = recipe.variables[v];
    if (!levels.empty()) recode(values[v], LevelIndex(levels), name, evaluator.screen(), design.notes);
  }
  design.x.resize(evaluator.rowCount(), std::ssize(recipe.columnNames));
  Index next = 0;
  if (recipe.hasIntercept) design.x.col(next++).setOnes();
  TermWriter writer(evaluator, recipe, variables, values);
  for (std::size_t t = 0; t < recipe.parts.size(); ++t) {
    const Index end = next + writer.write(recipe.parts[t], design.x, next);
    for (; next < end; ++next) {
      // A product of finite numbers can still overflow.
      if (recipe.parts[t].size() > 1) evaluator.screen().skipNonFinite(design.x.col(next), recipe.terms[t]);
    }
  }
}

void keepVariables(Evaluator& evaluator, const std::vector<Expression>& variables, std::vector<Value>& values,
                   LearntDesign& learnt) {
  const std::vector<std::string>& terms = learnt.recipe.columnTerms;
  const std::vector<Index>& rows = learnt.design.rows;
  for (std::size_t v = 0; v < values.size(); ++v) {
    const auto alone = std::ranges::find(terms, learnt.recipe.variables[v].label);
    learnt.variableColumns.push_back(alone - terms.begin());
    if (isUnread(values[v]) && alone == terms.end()) values[v] = evaluator.evaluate(variables[v]);
    Matrix& numbers = values[v].numbers;
    learnt.variables.push_back(numbers.rows() > std::ssize(rows) ? pickRows(numbers, rows) : std::move(numbers));
  }
}

Vector sumOffsets(Evaluator& evaluator, const std::vector<Expression>& offsets) {
  Vector sum = Vector::Zero(evaluator.rowCount());
  for (const Expression& offset : offsets) {
    sum += evaluator.column(Arguments(evaluator, offset, {"x"})[0]);
    evaluator.screen().skipNonFinite(sum, label(offset));
  }
  return sum;
}

void keepScreenedRows(const RowScreen& screen, Design& design) {
  design.rows = screen.kept();
  const Index before = design.x.rows();
  const Index after = std::ssize(design.rows);
  if (after == before) return;
  design.skipped = screen.skipped();
  for (Vector* vector : {&design.y, &design.trials, &design.offset}) {
    pack(vector->data(), before, 1, design.rows);
    vector->conservativeResize(after);
  }
  const Index columns = design.x.cols();
  pack(design.x.data(), before, columns, design.rows);
  // Reshaping keeps the storage and a single row shrinks in place, so the matrix is never held twice.
  design.x.resize(1, before * columns);
  design.x.conservativeResize(1, after * columns);
  design.x.resize(after, columns);
}

}  // namespace credence
