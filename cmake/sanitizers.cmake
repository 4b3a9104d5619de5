# The native build exists only to run the unit tests under sanitizers, with Eigen's assertions on.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only ${sanitizers})
add_link_options(${sanitizers})

function(credence_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE statistics)
  target_precompile_headers(${name} REUSE_FROM statistics)
endfunction()
