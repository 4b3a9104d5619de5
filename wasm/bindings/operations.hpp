#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "bindings/convert.hpp"
#include "core/job.hpp"

namespace credence::bindings {

struct Started {
  /// Null for an operation that is over in one call.
  std::shared_ptr<Job> job;
  std::function<val()> result;
};

using Starter = std::function<Started(const val& input)>;

/// Makes an operation available to the library under `name`. Call it from an EMSCRIPTEN_BINDINGS block.
void addOperation(const std::string& name, Starter start);

/// A Job that is built from a `JobType::Input` and has a `result()`.
template <class JobType>
void addJob(const std::string& name) {
  addOperation(name, [](const val& input) {
    auto job = std::make_shared<JobType>(fromJs<typename JobType::Input>(input));
    return Started{job, [job] { return toJs(job->result()); }};
  });
}

/// A quick function of one struct.
template <class Output, class Input>
void addCall(const std::string& name, Output (*function)(const Input&)) {
  addOperation(name, [function](const val& input) {
    return Started{nullptr, [output = toJs(function(fromJs<Input>(input)))] { return output; }};
  });
}

}  // namespace credence::bindings
