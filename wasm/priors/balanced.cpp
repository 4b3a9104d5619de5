#include "priors/balanced.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/messages.hpp"

namespace credence {
namespace {

/// A product of variables: of each, one column or the indicator of one level.
using Product = std::vector<std::pair<std::size_t, Index>>;

struct Block {
  std::vector<std::size_t> variables;
  /// What the block gives to the design's columns, each with its place among them.
  std::map<Product, Index> products;
  /// For each of those, the design column that is just that product, or −1.
  std::vector<Index> designColumns;
  /// The products on an orthonormal basis whose first member is the constant.
  Matrix coordinates;
};

std::vector<Index> blockOfEachVariable(const Coding& coding) {
  std::vector<Index> blocks(coding.variables.size());
  std::iota(blocks.begin(), blocks.end(), 0);
  std::map<std::string, std::size_t> firstReader;
  for (std::size_t v = 0; v < blocks.size(); ++v) {
    for (const std::string& column : coding.variables[v].columns) {
      const Index joined = blocks[firstReader.try_emplace(column, v).first->second];
      if (const Index own = blocks[v]; own != joined) std::ranges::replace(blocks, own, joined);
    }
  }
  return blocks;
}

std::vector<Product> productOfEachColumn(const Coding& coding) {
  std::vector<Product> all(coding.hasIntercept ? 1 : 0);
  for (const std::vector<Part>& parts : coding.parts) {
    std::vector<Product> term(1);
    for (const auto& [variable, width] : parts) {
      const Index first = std::max<Index>(std::ssize(coding.variables[variable].levels) - width, 0);
      std::vector<Product> longer;
      for (Index k = first; k < first + width; ++k) {
        for (const Product& product : term) longer.emplace_back(product).emplace_back(variable, k);
      }
      term = std::move(longer);
    }
    all.insert(all.end(), term.begin(), term.end());
  }
  return all;
}

/// A row for each combination of the block's values, if it is discrete; otherwise nothing.
std::vector<Index> rowOfEachCombination(const Block& block, const LearntPredictor& learnt) {
  const auto levelsOf = [&](std::size_t v) { return learnt.coding.variables[v].levels.size(); };
  const Index rows = learnt.block.x.rows();
  std::vector<Index> firsts;
  if (std::ranges::all_of(block.variables, levelsOf)) {
    std::vector<std::size_t> combinations(static_cast<std::size_t>(rows));
    for (const std::size_t v : block.variables) {
      std::vector<std::size_t> renumbered(std::max<std::size_t>(firsts.size(), 1) * levelsOf(v));
      firsts.clear();
      const double* level = learnt.valuesOf(v).data();
      for (Index i = 0; i < rows; ++i) {
        std::size_t& number = renumbered[combinations[i] * levelsOf(v) + static_cast<std::size_t>(level[i])];
        if (number == 0) {
          firsts.push_back(i);
          number = firsts.size();
        }
        combinations[i] = number - 1;
      }
    }
    return firsts;
  }
  std::vector<const double*> columns;
  for (const std::size_t v : block.variables) {
    const MatrixView values = learnt.valuesOf(v);
    for (Index k = 0; k < values.cols(); ++k) columns.push_back(values.col(k).data());
  }
  Index other = 0;
  for (Index i = 1; i < rows; ++i) {
    bool isFirst = true;
    bool isOther = true;
    for (const double* column : columns) {
      isFirst &= column[i] == column[0];
      isOther &= column[i] == column[other];
    }
    if (isFirst || isOther) continue;
    if (other > 0) return {};
    other = i;
  }
  return {0, other};
}

/// At the chosen rows, or at all if none is chosen.
Matrix evaluateProducts(const Block& block, const LearntPredictor& learnt, const std::vector<Index>& rows) {
  Matrix products = Matrix::Ones(rows.empty() ? learnt.block.x.rows() : std::ssize(rows), std::ssize(block.products));
  for (const auto& [product, place] : block.products) {
    for (const auto& [v, k] : product) {
      const bool isCategory = !learnt.coding.variables[v].levels.empty();
      const double* values = learnt.valuesOf(v).col(isCategory ? 0 : k).data();
      double* to = products.col(place).data();
      for (Index i = 0; i < products.rows(); ++i) {
        const double value = values[rows.empty() ? i : rows[i]];
        to[i] *= isCategory ? static_cast<double>(value == static_cast<double>(k)) : value;
      }
    }
  }
  return products;
}

/// The blocks are independent, so products of their orthonormal bases are orthonormal too. A column's coordinates on
/// those are products of its factors' coordinates.
Moments multiplyOut(const std::vector<Block>& blocks, const std::vector<std::map<Index, Index>>& factorsOfEachColumn) {
  constexpr std::size_t kMostMembers = 70'000;
  // A member of the joint basis lists the blocks in which it is not the constant, and which member it is there.
  using Member = std::vector<std::pair<Index, Index>>;
  std::map<Member, Index> places{{{}, 0}};
  Matrix coordinates = Matrix::Zero(1 + std::ssize(factorsOfEachColumn), std::ssize(factorsOfEachColumn));
  for (Index j = 0; j < coordinates.cols(); ++j) {
    std::vector<std::pair<Member, double>> entries{{{}, 1}};
    for (const auto& [block, product] : factorsOfEachColumn[j]) {
      std::vector<std::pair<Member, double>> longer;
      const auto own = blocks[block].coordinates.col(product);
      for (Index k = 0; k < own.size(); ++k) {
        if (own[k] == 0) continue;
        for (const auto& [member, coordinate] : entries) {
          longer.emplace_back(member, coordinate * own[k]);
          if (k > 0) longer.back().first.emplace_back(block, k);
        }
      }
      entries = std::move(longer);
      if (std::max(entries.size(), places.size()) > kMostMembers) {
        throw Error("too-large",
                    "The interactions multiply too many variables for the default prior, which allows "
                    "about 16 in one term. Multiply them in I(), or set prior.variance.");
      }
    }
    for (const auto& [member, coordinate] : entries) {
      const Index place = places.try_emplace(member, std::ssize(places)).first->second;
      if (place == coordinates.rows()) coordinates.conservativeResizeLike(Matrix::Zero(2 * place, coordinates.cols()));
      coordinates(place, j) = coordinate;
    }
  }
  return {coordinates.row(0), coordinates.middleRows(1, std::ssize(places) - 1)};
}

}  // namespace

bool BalancedExperiment::isAllDiscrete(const std::vector<Index>& blocks) const {
  return std::ranges::all_of(blocks, [&](Index block) { return isDiscrete[block]; });
}

BalancedExperiment balance(const LearntPredictor& learnt, const Geometry& observed, const Vector& weights) {
  const std::vector<Index> blockOf = blockOfEachVariable(learnt.coding);
  std::vector<Block> blocks(blockOf.size());
  for (std::size_t v = 0; v < blockOf.size(); ++v) blocks[blockOf[v]].variables.push_back(v);

  std::vector<std::vector<Index>> blocksOf;
  std::vector<std::map<Index, Index>> factors;
  for (const Product& whole : productOfEachColumn(learnt.coding)) {
    std::map<Index, Product> byBlock;
    for (const auto& factor : whole) byBlock[blockOf[factor.first]].push_back(factor);
    blocksOf.emplace_back();
    if (!whole.empty()) factors.emplace_back();
    for (const auto& [b, product] : byBlock) {
      Block& block = blocks[b];
      const Index place = block.products.try_emplace(product, std::ssize(block.products)).first->second;
      block.designColumns.resize(block.products.size(), -1);
      if (byBlock.size() == 1) block.designColumns[place] = std::ssize(blocksOf) - 1;
      blocksOf.back().push_back(b);
      factors.back()[b] = place;
    }
  }

  std::vector<bool> isDiscrete;
  for (Block& block : blocks) {
    const std::vector<Index> rows = block.products.empty() ? std::vector<Index>{} : rowOfEachCombination(block, learnt);
    isDiscrete.push_back(!rows.empty());
    if (block.products.empty()) continue;
    Moments own;
    if (rows.empty() && weights.size() == 0 && std::ranges::min(block.designColumns) >= 0) {
      // The pass over the design has already found them.
      own = {observed.means()(block.designColumns), triangularFactor(observed.root(block.designColumns, true))};
    } else {
      own = momentsOf(evaluateProducts(block, learnt, rows), rows.empty() ? weights : Vector());
    }
    block.coordinates.resize(1 + own.means.size(), own.means.size());
    block.coordinates << own.means.transpose(), own.deviations;
  }
  return {Geometry(multiplyOut(blocks, factors), learnt.coding), std::move(blocksOf), std::move(isDiscrete)};
}

}  // namespace credence
