redoubt_library(assert SOURCES debug/assert.cpp debug/crash_scope.cpp)
redoubt_library(build SOURCES debug/build.cpp)
string(TOLOWER ${CMAKE_CXX_COMPILER_ID} compiler)
string(REPLACE gnu gcc compiler ${compiler})
target_compile_definitions(redoubt_build PRIVATE
  REDOUBT_BUILD_NAME="${PROJECT_VERSION} ${compiler}-${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}")
redoubt_library(math FOLDER math PUBLIC redoubt_assert)
redoubt_library(profile FOLDER debug/profile PUBLIC redoubt_assert)
file(GLOB allocators CONFIGURE_DEPENDS memory/*.cpp memory/*.hpp)
redoubt_library(memory SOURCES ${allocators} PUBLIC redoubt_assert)
redoubt_library(collision FOLDER collision PUBLIC redoubt_math redoubt_memory)
target_include_directories(redoubt_collision SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
file(GLOB io CONFIGURE_DEPENDS io/*.cpp io/*.hpp)
redoubt_library(io SOURCES ${io} PUBLIC redoubt_assert ${REDOUBT_FMT} PRIVATE ${REDOUBT_ICONV})
target_include_directories(redoubt_io SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=.*undefined")
  target_compile_options(redoubt_io PRIVATE -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/io/sanitizer_ignore.txt)
endif()
redoubt_library(audio FOLDER audio PUBLIC redoubt_math)
redoubt_library(gfx FOLDER gfx PUBLIC redoubt_math redoubt_memory)
target_include_directories(redoubt_gfx SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
# Highway has these include themselves, once for each vector target.
redoubt_compile_alone(collision/broad/kernels.cpp gfx/kernels.cpp)

# Lua's C++ build, whose errors run destructors. The archive is preferred, as it costs nothing at start-up.
# Only the program requires it. The library does without, so that a game may link a Lua of its own.
if(REDOUBT_TOOLS)
  set(lua_required REQUIRED)
endif()
find_path(LUA_CXX_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 ${lua_required})
find_library(LUA_CXX_LIBRARY NAMES liblua5.4-c++.a lua5.4-c++ lua++5.4 ${lua_required})
if(LUA_CXX_INCLUDE_DIR AND LUA_CXX_LIBRARY)
  redoubt_library(script FOLDER script PUBLIC redoubt_gfx redoubt_io PRIVATE ${LUA_CXX_LIBRARY})
  target_include_directories(redoubt_script SYSTEM PRIVATE ${LUA_CXX_INCLUDE_DIR})
endif()

if(REDOUBT_TOOLS)
  find_package(Threads REQUIRED)
  redoubt_library(process FOLDER process PUBLIC redoubt_io redoubt_stack PRIVATE redoubt_log Threads::Threads)
  redoubt_library(png SOURCES media/png.cpp PUBLIC redoubt_gfx redoubt_io PRIVATE PNG::PNG resolv)
  add_subdirectory(media)
  # Loading libspdlog.so would cost every process 1,200 symbol lookups.
  redoubt_library(log SOURCES debug/log.cpp PUBLIC redoubt_io PRIVATE spdlog::spdlog_header_only)

  find_path(LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
  redoubt_library(stack SOURCES debug/stack.cpp debug/debug_info.cpp PRIVATE redoubt_io ${CMAKE_DL_LIBS})
  target_include_directories(redoubt_stack SYSTEM PRIVATE ${LIBDW_INCLUDE_DIR})

  # The hook replaces new and delete in any program that links it, so no library does.
  redoubt_library(tracker FOLDER memory/tracker PUBLIC redoubt_memory)
  add_library(redoubt_hook OBJECT memory/hook/new_delete.cpp)
  redoubt_configure(redoubt_hook)

  find_path(LIBEDIT_INCLUDE_DIR histedit.h REQUIRED)
  find_library(LIBEDIT_LIBRARY edit REQUIRED)
  redoubt_library(console FOLDER debug/console PUBLIC redoubt_gfx redoubt_io PRIVATE redoubt_process ${CMAKE_DL_LIBS})
  # Systems differ in the version that its name ends in: libedit.so.2 on Debian, and libedit.so.0 elsewhere.
  file(REAL_PATH ${LIBEDIT_LIBRARY} libedit)
  string(REGEX MATCH "libedit[^/]*\\.so\\.[0-9]+" libedit ${libedit})
  target_compile_definitions(redoubt_console PRIVATE REDOUBT_LIBEDIT="${libedit}")
  target_include_directories(redoubt_console SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIR})
endif()
