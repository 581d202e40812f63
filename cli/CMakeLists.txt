file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
redoubt_library(cli SOURCES ${sources}
  PUBLIC redoubt_report PRIVATE redoubt_check redoubt_village_tools CLI11::CLI11)

add_executable(redoubt main.cpp)
target_link_libraries(redoubt PRIVATE redoubt_cli redoubt_hook)
redoubt_configure(redoubt)
