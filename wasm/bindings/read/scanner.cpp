#include "read/scanner.hpp"

#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include <memory>

namespace credence::bindings {
namespace {

using emscripten::val;
using read::Scanner;

/// A typed array on wasm memory: it lasts until the next call into the module.
val viewOf(const auto& items) { return val(emscripten::typed_memory_view(items.size(), items.data())); }

val viewOfTexts(const read::TextList& texts) {
  val object = val::object();
  object.set("characters", viewOf(texts.characters));
  object.set("owners", viewOf(texts.owners));
  return object;
}

void splitRows(const std::string& text, char delimiter, bool isWhole, int mostRows, const val& receive) {
  receive(viewOfTexts(read::splitRows(text, delimiter, isWhole, mostRows)));
}

std::unique_ptr<Scanner> makeScanner(char delimiter, char decimal, int skip, const std::string& treatments,
                                     bool keepsBlankRows) {
  read::ScanPlan plan{
      .dialect = {.delimiter = delimiter, .decimal = decimal}, .skip = skip, .keepsBlankRows = keepsBlankRows};
  for (const char treatment : treatments) plan.treatments.push_back(static_cast<read::Treatment>(treatment));
  return std::make_unique<Scanner>(std::move(plan));
}

/// If the memory cannot be had now, it still grows as it is needed.
void growMemory(std::size_t bytes) {
  if (bytes > emscripten_get_heap_size()) emscripten_resize_heap(bytes);
}

void append(Scanner& scanner, const val& bytes) {
  viewOf(scanner.extend(bytes["length"].as<std::size_t>())).call<void>("set", bytes);
}

val scan(Scanner& scanner) {
  const read::Block& block = scanner.scan();
  val object = val::object();
  object.set("rows", block.rows);
  object.set("stride", block.stride);
  object.set("numbers", viewOf(block.numbers));
  object.set("codes", viewOf(block.codes));
  object.set("newTexts", viewOfTexts(block.newTexts));
  object.set("passedTexts", viewOfTexts(block.passedTexts));
  object.set("ragged", viewOf(block.ragged));
  return object;
}

}  // namespace

EMSCRIPTEN_BINDINGS(read) {
  emscripten::function("splitRows", &splitRows);
  emscripten::function("growMemory", &growMemory);
  emscripten::class_<Scanner>("Scanner")
      .constructor(&makeScanner)
      .function("append", &append)
      .function("finish", &Scanner::finish)
      .function("scan", &scan)
      .function("unread", &Scanner::unread);
}

}  // namespace credence::bindings
