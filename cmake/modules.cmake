# One WebAssembly module for each folder of wasm/bindings. The linker takes only what a module calls.
add_library(bindings STATIC wasm/bindings/operations.cpp)
target_link_libraries(bindings PUBLIC statistics embind)
target_compile_options(bindings PUBLIC -Oz)

add_custom_target(modules ALL)
file(GLOB module_sources CONFIGURE_DEPENDS wasm/bindings/*/*.cpp)
foreach(source IN LISTS module_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME module)
  if(NOT TARGET ${module})
    add_executable(${module})
    target_link_libraries(${module} PRIVATE bindings)
    target_link_options(${module} PRIVATE
      -O3 --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
      -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2 -sINCOMING_MODULE_JS_API=[])
    set_target_properties(${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/lib/wasm)
    add_dependencies(modules ${module})
  endif()
  target_sources(${module} PRIVATE ${source})
endforeach()

# The page downloads the regression module before its first answer, so only its inner loops are compiled for speed.
file(GLOB rarely_run wasm/core/*.cpp wasm/design/*.cpp wasm/diagnostics/*.cpp wasm/inference/*.cpp wasm/models/*.cpp wasm/priors/*.cpp
  wasm/regression/*.cpp)
set_source_files_properties(${rarely_run} PROPERTIES COMPILE_OPTIONS -Oz)
set(often_run
  design/bases design/columns design/fingerprint design/levels design/response design/row_screen diagnostics/convergence diagnostics/pareto
  inference/chain inference/importance inference/mirrored inference/noise inference/nuts inference/proposal inference/sample
  inference/summary
  kernels/factor priors/basis priors/moments priors/balanced models/model models/whitened
  regression/loo_rows regression/predict regression/row_posterior)
list(TRANSFORM often_run REPLACE "(.+)" "wasm/\\1.cpp")
set_source_files_properties(${often_run} PROPERTIES COMPILE_OPTIONS -Os)
set_source_files_properties(wasm/models/family.cpp PROPERTIES COMPILE_OPTIONS -O3)
