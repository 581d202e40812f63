# A game's own project. It takes Redoubt from a git URL if it is given one, and otherwise from where that is installed.
cmake_minimum_required(VERSION 3.25)
project(small_game LANGUAGES CXX)

if(DEFINED URL)
  include(FetchContent)
  FetchContent_Declare(redoubt GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(redoubt)
else()
  find_package(redoubt 0.1 REQUIRED)
endif()

add_executable(small_game small_game.cpp)
target_link_libraries(small_game PRIVATE redoubt::redoubt)

# The same as an engine's plug-in would be linked.
add_library(plug_in SHARED small_game.cpp)
target_link_libraries(plug_in PRIVATE redoubt::redoubt)
target_link_options(plug_in PRIVATE LINKER:--no-undefined)
