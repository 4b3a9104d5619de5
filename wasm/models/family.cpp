#include "models/family.hpp"

#include "core/messages.hpp"
#include "models/binomial.hpp"
#include "models/gaussian.hpp"
#include "models/negative_binomial.hpp"
#include "models/poisson.hpp"

namespace credence {
namespace {

template <class Kind>
const Family& instance() {
  static const Kind family;
  return family;
}

}  // namespace

const Family& familyNamed(const std::string& name) {
  if (name == "gaussian") return instance<FamilyOf<Gaussian>>();
  if (name == "bernoulli") return instance<Bernoulli>();
  if (name == "binomial") return instance<FamilyOf<Binomial>>();
  if (name == "poisson") return instance<FamilyOf<Poisson>>();
  if (name == "negbinomial") return instance<FamilyOf<NegativeBinomial>>();
  throw Error("invalid-option", "There is no family called " + name + ".");
}

}  // namespace credence
