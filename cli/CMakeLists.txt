find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
redoubt_library(cli SOURCES ${sources}
  PRIVATE redoubt_analysis redoubt_bots redoubt_check redoubt_console redoubt_log redoubt_media redoubt_overlay redoubt_png
          redoubt_profile redoubt_replay redoubt_report redoubt_skin redoubt_stack redoubt_tools redoubt_tracker
          redoubt_view redoubt_village_tools CLI11::CLI11 Threads::Threads)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
redoubt_compile_alone(${commands})

add_executable(redoubt main.cpp)
target_link_libraries(redoubt PRIVATE redoubt_cli redoubt_hook)
redoubt_configure(redoubt)
