cmake_minimum_required(VERSION 3.18)
project(roster CXX)

# First run: cargo build --release --package groundplan-c
set(GROUNDPLAN_LIBRARIES "${CMAKE_CURRENT_LIST_DIR}/../../target/release" CACHE PATH "Where Cargo put the library")
find_library(GROUNDPLAN NAMES groundplan_c.dll groundplan_c PATHS "${GROUNDPLAN_LIBRARIES}" REQUIRED)

add_executable(roster roster.cpp)
target_compile_features(roster PRIVATE cxx_std_17)
target_include_directories(roster PRIVATE "${CMAKE_CURRENT_LIST_DIR}/../../crates/groundplan-c/include")
target_link_libraries(roster PRIVATE "${GROUNDPLAN}")
