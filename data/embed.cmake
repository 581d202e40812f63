# Writes OUTPUT, a source file that defines embedded_NAME() as the files under FOLDER.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
list(LENGTH paths count)
set(rows "")
foreach(path IN LISTS paths)
  file(SIZE ${FOLDER}/${path} size)
  file(READ ${FOLDER}/${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND rows "    {\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>
#include \"data/embedded.hpp\"
std::span<const redoubt::EmbeddedFile> redoubt::embedded_${NAME}() {
  static constexpr std::array<EmbeddedFile, ${count}> kFiles{{
${rows}  }};
  return kFiles;
}
")
