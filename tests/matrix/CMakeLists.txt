# A project of its own, which takes Redoubt in the way a game does. run.sh builds it with each toolchain.
cmake_minimum_required(VERSION 3.25)
project(redoubt_matrix LANGUAGES CXX)

list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES ${HOST_INCLUDE})
add_subdirectory(../.. redoubt EXCLUDE_FROM_ALL)

add_executable(small_game ../package/small_game.cpp)
target_link_libraries(small_game PRIVATE redoubt::redoubt)

if(TARGET redoubt_script)
  add_executable(print_hashes print_hashes.cpp)
  target_link_libraries(print_hashes PRIVATE redoubt_replay redoubt_script redoubt_view redoubt_village)
endif()
