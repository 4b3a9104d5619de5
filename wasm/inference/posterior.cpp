#include "inference/posterior.hpp"

namespace credence {

NormalMixture NormalMixture::of(const Normal& normal) {
  const Vector zeros = Vector::Zero(normal.mean.size());
  return {normal.mean, normal.spread, {zeros, zeros}, {}};
}

}  // namespace credence
