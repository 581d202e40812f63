# The program and the module hand each other C++ objects, so each knows which build and headers it was made from.
set(abi "${PROJECT_VERSION} ${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_BUILD_TYPE}")
foreach(header media.hpp module.hpp ../audio/sound.hpp ../gfx/image.hpp ../io/diagnostic.hpp ../io/result.hpp)
  file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${header} digest)
  string(SHA1 abi "${abi} ${digest}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endforeach()
set_source_files_properties(media.cpp PROPERTIES COMPILE_DEFINITIONS REDOUBT_MEDIA_ABI="${abi}")

redoubt_library(media SOURCES media.cpp PUBLIC redoubt_gfx redoubt_io PRIVATE ${CMAKE_DL_LIBS})
# The module calls these in the program, so that its assertions reach the crash handler and its errors read alike.
foreach(function 14fail_assertion 11cannot_read 12cannot_write)
  target_link_options(redoubt_media INTERFACE LINKER:--export-dynamic-symbol=_ZN7redoubt${function}*)
endforeach()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(LIBAV QUIET IMPORTED_TARGET libavformat>=59.27 libavcodec libavutil libswresample libswscale)
endif()
if(NOT LIBAV_FOUND)
  message(WARNING "Building without video and sound files, which need pkgconf and libav 5.1 or later: "
                  "libavformat-dev, libavcodec-dev, libswscale-dev and libswresample-dev.")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS libav/*.cpp libav/*.hpp)
add_library(redoubt_libav MODULE ${sources} ../io/result.cpp ../process/cores.cpp)
set_target_properties(redoubt_libav PROPERTIES PREFIX "" OUTPUT_NAME media CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/redoubt)
target_compile_definitions(redoubt_libav PRIVATE REDOUBT_MEDIA_ABI="${abi}")
target_link_libraries(redoubt_libav PRIVATE PkgConfig::LIBAV ${REDOUBT_FMT})
redoubt_configure(redoubt_libav)
add_dependencies(redoubt_media redoubt_libav)
