// Runs ReadStat over a file and reports what it finds to a `Receiver` (web/lib/read/typed/readstat.ts).
// The receiver stops a parse by throwing, so an instance of this module serves one file only.
#include <emscripten/bind.h>
#include <readstat.h>

#include <cmath>
#include <map>
#include <string>
#include <vector>

namespace credence::bindings {
namespace {

using emscripten::typed_memory_view;
using emscripten::val;

constexpr std::size_t cellsPerBlock = 1 << 16;

struct Parse {
  std::string file;
  readstat_off_t position = 0;
  val receiver;
  int variables = 0;
  int nextVariable = 0;
  /// Row by row. A text is the code that the receiver gave it.
  std::vector<double> cells;

  [[nodiscard]] readstat_off_t size() const { return static_cast<readstat_off_t>(file.size()); }

  void flush() {
    const double fraction = static_cast<double>(position) / static_cast<double>(size());
    receiver.call<void>("addCells", val(typed_memory_view(cells.size(), cells.data())), fraction);
    cells.clear();
  }
};

/// Not passed as ReadStat's context, because its call to zlib has none.
Parse* parse = nullptr;

std::string textOf(const char* text) { return text != nullptr ? text : ""; }

bool isText(readstat_value_t value) { return readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING; }

readstat_off_t seekInFile(readstat_off_t offset, readstat_io_flags_t whence, void* /*context*/) {
  if (whence == READSTAT_SEEK_CUR) offset += parse->position;
  if (whence == READSTAT_SEEK_END) offset += parse->size();
  if (offset < 0 || offset > parse->size()) return -1;
  return parse->position = offset;
}

ssize_t readFromFile(void* target, std::size_t size, void* /*context*/) {
  const auto copied = parse->file.copy(static_cast<char*>(target), size, static_cast<std::size_t>(parse->position));
  parse->position += static_cast<readstat_off_t>(copied);
  return static_cast<ssize_t>(copied);
}

int onMetadata(readstat_metadata_t* metadata, void* /*context*/) {
  parse->receiver.call<void>("setShape", static_cast<double>(metadata->row_count),
                             static_cast<double>(metadata->var_count));
  return READSTAT_HANDLER_OK;
}

int onVariable(int /*index*/, readstat_variable_t* variable, const char* labelSet, void* /*context*/) {
  val described = val::object();
  described.set("name", textOf(readstat_variable_get_name(variable)));
  described.set("label", textOf(readstat_variable_get_label(variable)));
  described.set("format", textOf(readstat_variable_get_format(variable)));
  described.set("labelSet", textOf(labelSet));
  described.set("isText", readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_STRING);
  parse->receiver.call<void>("addVariable", described);
  parse->variables++;
  return READSTAT_HANDLER_OK;
}

int onValueLabel(const char* labelSet, readstat_value_t value, const char* label, void* /*context*/) {
  if (readstat_value_is_missing(value, nullptr) != 0) return READSTAT_HANDLER_OK;
  const val code = isText(value) ? val(textOf(readstat_string_value(value))) : val(readstat_double_value(value));
  parse->receiver.call<void>("addValueLabel", textOf(labelSet), code, textOf(label));
  return READSTAT_HANDLER_OK;
}

double cellOf(readstat_value_t value, readstat_variable_t* variable, int index) {
  if (readstat_value_is_missing(value, variable) != 0) {
    const bool isDeclared =
        readstat_value_is_tagged_missing(value) != 0 || readstat_value_is_system_missing(value) == 0;
    if (isDeclared) parse->receiver.call<void>("countDeclaredMissing", index, readstat_double_value(value));
    return NAN;
  }
  if (!isText(value)) return readstat_double_value(value);
  return parse->receiver.call<double>("codeOf", index, textOf(readstat_string_value(value)));
}

int onValue(int /*row*/, readstat_variable_t* variable, readstat_value_t value, void* /*context*/) {
  const int index = readstat_variable_get_index(variable);
  if (index != parse->nextVariable || index >= parse->variables) return READSTAT_HANDLER_ABORT;
  parse->cells.push_back(cellOf(value, variable, index));
  parse->nextVariable = (index + 1) % parse->variables;
  if (parse->nextVariable == 0 && parse->cells.size() >= cellsPerBlock) parse->flush();
  return READSTAT_HANDLER_OK;
}

/// Gives ReadStat's account of a failure, or nothing. An empty `encoding` leaves that to the file.
std::string parseFile(const std::string& kind, std::string file, const std::string& encoding, val receiver) {
  const std::map<std::string, decltype(&readstat_parse_sav)> parsers{
      {"sav", readstat_parse_sav},           {"por", readstat_parse_por},           {"dta", readstat_parse_dta},
      {"sas7bdat", readstat_parse_sas7bdat}, {"sas7bcat", readstat_parse_sas7bcat}, {"xpt", readstat_parse_xport}};
  static Parse only{.file = std::move(file), .receiver = std::move(receiver)};
  parse = &only;
  readstat_parser_t* parser = readstat_parser_init();
  readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
  readstat_set_close_handler(parser, [](void*) { return 0; });
  readstat_set_update_handler(parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
  readstat_set_seek_handler(parser, seekInFile);
  readstat_set_read_handler(parser, readFromFile);
  readstat_set_metadata_handler(parser, onMetadata);
  readstat_set_variable_handler(parser, onVariable);
  readstat_set_value_label_handler(parser, onValueLabel);
  readstat_set_value_handler(parser, onValue);
  if (!encoding.empty()) readstat_set_file_character_encoding(parser, encoding.c_str());

  readstat_error_t error = parsers.at(kind)(parser, "", nullptr);
  readstat_parser_free(parser);
  if (error == READSTAT_ERROR_USER_ABORT || (error == READSTAT_OK && parse->nextVariable != 0))
    error = READSTAT_ERROR_ROW_WIDTH_MISMATCH;
  if (error != READSTAT_OK) return readstat_error_message(error);
  parse->flush();
  return "";
}

}  // namespace

extern "C" int uncompress(unsigned char* target, unsigned long* targetSize, const unsigned char* source,
                          unsigned long sourceSize) {
  *targetSize = parse->receiver.call<unsigned>("inflate", val(typed_memory_view(sourceSize, source)),
                                               val(typed_memory_view(*targetSize, target)));
  return 0;
}

EMSCRIPTEN_BINDINGS(readstat) { emscripten::function("parseFile", &parseFile); }

}  // namespace credence::bindings
