#include "regression/fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/products.hpp"
#include "regression/draws.hpp"

namespace credence {

FitJob::FitJob(const Input& input) : settings_(input.settings), preparation_(input.model) {
  checkDrawLimit(settings_.sampler.draws.value_or(0), preparation_.model().dimension());
  begin(&preparation_.search());
}

Job* FitJob::after(const Job* finished) {
  if (finished == ladder_.get()) return nullptr;
  description_ = preparation_.finish();
  ladder_ = std::make_unique<Ladder>(preparation_.model(), description_.state.reporting(), settings_,
                                     std::move(preparation_.search().fit()));
  return ladder_.get();
}

FitResult FitJob::result() {
  Answer& answer = ladder_->answer();
  const PriorSearch& search = preparation_.search();
  if (const Vector direction = search.separation(); direction.size() > 0) {
    answer.notes.push_back(describeSeparation(direction));
  }
  for (double* part : {&answer.evidence.value, &answer.evidence.laplace, &answer.evidence.occam})
    *part -= search.charge();
  const Family& family = preparation_.model().family();
  FitResult result{std::move(description_), std::move(answer.parameters), {}, answer.evidence, answer.diagnostics};
  Description& description = result.description;
  description.notes.insert(description.notes.end(), answer.notes.begin(), answer.notes.end());
  description.state.posterior = std::move(answer.posterior);
  for (const Parameter& parameter : result.parameters) {
    if (!std::isfinite(parameter.mean + parameter.sd + parameter.lower + parameter.upper)) {
      result.diagnostics.addProblem("The estimate of " + parameter.name +
                                    " is too large to compute. Rescale the data.");
    }
    if (family.link() == Link::identity || parameter.name == family.scaleName()) continue;
    result.ratios.push_back(
        {parameter.name, std::exp(parameter.median), std::exp(parameter.lower), std::exp(parameter.upper)});
  }
  return result;
}

std::vector<Index> FitJob::involvedIn(const Vector& direction) const {
  const Basis& basis = description_.state.basis;
  // Each coefficient's part in the direction, in units of its prior sd.
  const Vector parts = (basis.reported * direction).cwiseAbs().cwiseQuotient(rowSquares(basis.reported).cwiseSqrt());
  std::vector<Index> involved;
  for (Index j = description_.state.recipe.hasIntercept ? 1 : 0; j < parts.size(); ++j) {
    if (parts[j] > 0.01 * parts.maxCoeff()) involved.push_back(j);
  }
  std::ranges::sort(involved, [&](Index a, Index b) { return parts[a] > parts[b]; });
  if (involved.empty()) involved.push_back(0);
  return involved;
}

Note FitJob::describeSeparation(const Vector& direction) const {
  std::vector<std::string> names;
  for (const Index j : involvedIn(direction)) names.push_back(description_.state.basis.names[j]);

  const Vector shifts = preparation_.model().shifts(direction);
  const double smallest = 1e-3 * shifts.cwiseAbs().maxCoeff();
  std::vector<Index> rows;
  for (Index i = 0; i < shifts.size(); ++i) {
    if (std::abs(shifts[i]) > smallest) rows.push_back(preparation_.tableRows()[i]);
  }
  const std::string what = preparation_.model().family().link() == Link::log
                               ? ", whose counts are all zero"
                               : ", whose outcomes are all as it would predict";
  return {"separation", (names.size() == 1 ? "" : "A combination of ") + formatList(names) + " sets apart " +
                            formatRows(rows, 4) + what +
                            ". The data put no limit on how large that effect could be, so the prior sets one end of "
                            "its interval. Check how much the prior matters."};
}

}  // namespace credence
