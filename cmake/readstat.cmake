# ReadStat parses SPSS, Stata and SAS files. Package managers ship only native builds of it, so its release archive is
# kept here, unchanged.
enable_language(C)
FetchContent_Declare(ReadStat
  URL ${PROJECT_SOURCE_DIR}/third_party/readstat-1.1.9.tar.gz
  URL_HASH SHA256=89af7c785a7ae3d9a7af6e64a69028829a429f66a14b1b913be22816dc07ddca
  SOURCE_SUBDIR none)
FetchContent_MakeAvailable(ReadStat)
FetchContent_GetProperties(ReadStat SOURCE_DIR source)

file(GLOB parser_sources ${source}/src/*.c ${source}/src/sas/*.c ${source}/src/spss/*.c ${source}/src/stata/*.c)
list(FILTER parser_sources EXCLUDE REGEX "(_write|_writer|zsav_compress)\\.c$")
add_library(readstat_parsers STATIC ${parser_sources})
target_include_directories(readstat_parsers SYSTEM PUBLIC ${source}/src PRIVATE wasm/bindings/readstat)
target_compile_definitions(readstat_parsers PRIVATE HAVE_ZLIB=1)
target_compile_options(readstat_parsers PRIVATE -Os -w)
target_link_libraries(readstat PRIVATE readstat_parsers)
