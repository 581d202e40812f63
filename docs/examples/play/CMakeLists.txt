cmake_minimum_required(VERSION 3.25)
project(play LANGUAGES CXX)

find_package(redoubt REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE redoubt::redoubt SDL2::SDL2)
