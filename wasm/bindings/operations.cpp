#include "bindings/operations.hpp"

#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include <map>
#include <new>

#include "core/messages.hpp"

namespace credence::bindings {
namespace {

std::map<std::string, Starter>& starters() {
  static std::map<std::string, Starter> byName;
  return byName;
}

/// The one exception boundary. Failures are returned, because throwing into JavaScript would leak wasm stack.
val guarded(const std::function<val()>& work) {
  val outcome = val::object();
  const auto fail = [&](const std::string& code, const std::string& message) {
    outcome.set("error", toJs(Note{code, message}));
  };
  try {
    outcome.set("value", work());
  } catch (const Error& error) {
    fail(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    fail("out-of-memory", "This needs more memory than is available. Use fewer rows, columns or draws.");
  } catch (const std::exception& error) {
    fail("internal", std::string("Credence failed unexpectedly: ") + error.what());
  }
  return outcome;
}

class Operation {
 public:
  val start(const std::string& name, const val& input) {
    return guarded([&] {
      started_ = starters().at(name)(input);
      return round();
    });
  }

  [[nodiscard]] val runBlock(Index block) const {
    return guarded([&] { return toJs(started_.job->runBlock(block)); });
  }

  val absorb(const val& results) {
    return guarded([&] {
      started_.job->absorb(fromJs<BlockResults>(results));
      return round();
    });
  }

  [[nodiscard]] val result() const { return guarded(started_.result); }

 private:
  [[nodiscard]] val round() const { return toJs(started_.job ? started_.job->round() : Round{}); }

  Started started_;
};

double heapBytes() { return static_cast<double>(emscripten_get_heap_size()); }

}  // namespace

void addOperation(const std::string& name, Starter start) { starters().emplace(name, std::move(start)); }

EMSCRIPTEN_BINDINGS(operations) {
  emscripten::class_<Operation>("Operation")
      .constructor<>()
      .function("start", &Operation::start)
      .function("runBlock", &Operation::runBlock)
      .function("absorb", &Operation::absorb)
      .function("result", &Operation::result);
  emscripten::function("heapBytes", &heapBytes);
}

}  // namespace credence::bindings
