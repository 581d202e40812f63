file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
list(FILTER sources EXCLUDE REGEX "/cli/(main\\.cpp|package/[^/]*)$")
redoubt_library(cli SOURCES ${sources}
  PUBLIC redoubt_report PRIVATE redoubt_attach_check redoubt_check redoubt_village_tools CLI11::CLI11)
# CLI11 is slow to compile, and this file seldom changes.
redoubt_compile_alone(parser.cpp)

add_executable(redoubt main.cpp)
target_link_libraries(redoubt PRIVATE redoubt_cli redoubt_hook)
redoubt_configure(redoubt)
