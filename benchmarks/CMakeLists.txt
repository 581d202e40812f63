if(NOT REDOUBT_TOOLS)
  message(FATAL_ERROR "REDOUBT_BENCHMARKS needs REDOUBT_TOOLS")
endif()
find_package(benchmark 1.7 REQUIRED)

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp harness/*.hpp)
redoubt_library(harness SOURCES ${harness} PUBLIC redoubt_replay redoubt_village PRIVATE benchmark::benchmark)

# A program of its own, so that neither Google Benchmark nor any peer is ever loaded by redoubt itself.
set(suites alloc collision sim render tools)
add_executable(redoubt-bench main.cpp)
target_link_libraries(redoubt-bench PRIVATE redoubt_harness)
redoubt_configure(redoubt-bench)

# Each suite finds its own peers, and none is required.
foreach(suite ${suites})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite}/*.cpp ${suite}/*.hpp)
  target_sources(redoubt-bench PRIVATE ${sources})
  redoubt_compile_together(${suite} ${suite})
  include(${suite}/suite.cmake)
endforeach()
