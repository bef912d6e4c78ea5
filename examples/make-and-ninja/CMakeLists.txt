cmake_minimum_required(VERSION 3.21)
project(game C)

set(out "${CMAKE_CURRENT_BINARY_DIR}/baked")
add_custom_command(
  OUTPUT "${out}/pack.stamp" "${out}/groundplan.pack"
  BYPRODUCTS "${out}/keys.h"
  COMMAND groundplan bake "${CMAKE_CURRENT_SOURCE_DIR}/../../assets_src" --out "${out}"
    --c-header "${out}/keys.h" --depfile "${out}/pack.d" --stamp "${out}/pack.stamp"
  # With Makefiles, CMake adds each depfile to this list and never drops a deleted file.
  COMMAND "${CMAKE_COMMAND}" -E rm -f CMakeFiles/pack.dir/compiler_depend.internal
  DEPFILE "${out}/pack.d"
  VERBATIM)
add_custom_target(pack DEPENDS "${out}/pack.stamp")

add_executable(game game.c)
add_dependencies(game pack)
target_include_directories(game PRIVATE "${out}")
