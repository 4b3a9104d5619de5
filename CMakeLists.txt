cmake_minimum_required(VERSION 3.25)
project(credence LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No fused multiply-add, so that every processor gives the same bits.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
else()
  include(cmake/sanitizers.cmake)
endif()
include(cmake/dependencies.cmake)

file(GLOB_RECURSE statistics_sources CONFIGURE_DEPENDS wasm/*.cpp)
list(FILTER statistics_sources EXCLUDE REGEX "/wasm/bindings/")
add_library(statistics STATIC ${statistics_sources})
target_include_directories(statistics PUBLIC wasm)
target_link_libraries(statistics PUBLIC Eigen3::Eigen FastFloat::fast_float)

if(EMSCRIPTEN)
  include(cmake/modules.cmake)
  include(cmake/readstat.cmake)
  credence_program(kernel_bench bench/kernel.cpp)
  target_link_options(kernel_bench PRIVATE -O3)
else()
  # Only here, so that the WebAssembly build still finds a missing include.
  target_precompile_headers(statistics PRIVATE <Eigen/Cholesky> <algorithm> <functional> <memory> <optional>)
endif()
include(cmake/tests.cmake)
