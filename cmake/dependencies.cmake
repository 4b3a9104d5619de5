include(FetchContent)

# A header-only library at exactly this release: the installed copy if there is one, else a download.
function(credence_headers package version target include_folder)
  find_package(${package} ${version} EXACT CONFIG QUIET)
  if(NOT ${package}_FOUND)
    # SOURCE_SUBDIR names no folder, so that the download's own CMake project is not run.
    FetchContent_Declare(${package} ${ARGN} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${package})
    FetchContent_GetProperties(${package} SOURCE_DIR source)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${source}/${include_folder})
  endif()
endfunction()

credence_headers(Eigen3 5.0.1 Eigen3::Eigen .
  URL https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz
  URL_HASH SHA256=e9c326dc8c05cd1e044c71f30f1b2e34a6161a3b6ecf445d56b53ff1669e3dec)
credence_headers(FastFloat 8.1.0 FastFloat::fast_float include
  GIT_REPOSITORY https://github.com/fastfloat/fast_float.git GIT_TAG v8.1.0 GIT_SHALLOW ON)

# GoogleTest is compiled from source, and fetched only when a test is built. Debian 12 ships the same release.
set(googletest /usr/src/googletest)
if(EXISTS ${googletest}/CMakeLists.txt)
  file(STRINGS ${googletest}/CMakeLists.txt googletest_is_pinned REGEX "GOOGLETEST_VERSION 1\\.12\\.1")
endif()
if(NOT googletest_is_pinned)
  include(ExternalProject)
  set(googletest ${CMAKE_BINARY_DIR}/googletest)
  ExternalProject_Add(googletest_source
    URL https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz
    URL_HASH SHA256=81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2
    SOURCE_DIR ${googletest}
    CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND ""
    BUILD_BYPRODUCTS ${googletest}/googletest/src/gtest-all.cc ${googletest}/googletest/src/gtest_main.cc
    EXCLUDE_FROM_ALL ON)
endif()
add_library(gtest STATIC EXCLUDE_FROM_ALL
  ${googletest}/googletest/src/gtest-all.cc ${googletest}/googletest/src/gtest_main.cc)
target_include_directories(gtest SYSTEM PUBLIC ${googletest}/googletest/include PRIVATE ${googletest}/googletest)
target_compile_options(gtest PRIVATE -O0 -w)
if(TARGET googletest_source)
  add_dependencies(gtest googletest_source)
endif()
