target_link_libraries(redoubt-bench PRIVATE redoubt_process redoubt_profile)

# The programs that these cases start.
foreach(program churn empty)
  add_executable(redoubt-bench-${program} programs/${program}.cpp)
  redoubt_configure(redoubt-bench-${program})
  add_dependencies(redoubt-bench redoubt-bench-${program})
endforeach()
target_link_libraries(redoubt-bench-churn PRIVATE redoubt_hook redoubt_tracker)
