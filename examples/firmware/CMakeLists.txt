cmake_minimum_required(VERSION 3.19)
project(firmware C)

add_executable(firmware main.c cortex-m.c)
enable_testing()
add_test(NAME run COMMAND firmware)
