# Plain SIMD128. Eigen has no WebAssembly back end, so it vectorises through Emscripten's SSE headers.
add_compile_options(-O3 -msimd128 -msse4.1 -fwasm-exceptions)
add_compile_definitions(NDEBUG EIGEN_NO_IO)

add_link_options(
  -fwasm-exceptions
  # With growth allowed, a failed malloc returns null, which becomes std::bad_alloc.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  # Eigen puts temporaries of up to 128 kB each on the stack. With the stack first, an overflow traps.
  -sSTACK_SIZE=1MB -Wl,--stack-first
  # conda-forge's Binaryen is two releases behind the one emcc expects.
  -Wno-version-check)

# A command-line program for Node.
function(credence_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE statistics)
  target_link_options(${name} PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
  set_target_properties(${name} PROPERTIES SUFFIX .cjs)
endfunction()
