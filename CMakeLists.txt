cmake_minimum_required(VERSION 3.18...3.30)
project(feltwork LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
set(CMAKE_UNITY_BUILD ON) # for nanobind's own library, which then parses its headers once
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
nanobind_add_module(_native NOMINSIZE ${sources})
set_target_properties(_native PROPERTIES UNITY_BUILD OFF)
target_link_libraries(_native PRIVATE Threads::Threads)
# Fused multiply-adds would make a seeded result depend on the processor.
target_compile_options(_native PRIVATE -Wall -Wextra -ffp-contract=off)

install(TARGETS _native LIBRARY DESTINATION feltwork)
