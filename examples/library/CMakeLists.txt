cmake_minimum_required(VERSION 3.19)
project(counter C CXX ASM)

find_package(PkgConfig REQUIRED)
pkg_check_modules(seed REQUIRED IMPORTED_TARGET seed)

add_library(counter SHARED counter.c step.S)
target_link_libraries(counter PRIVATE PkgConfig::seed)
add_executable(count main.cpp)
target_link_libraries(count counter)
install(TARGETS count DESTINATION bin)
install(TARGETS counter DESTINATION lib)
