cmake_minimum_required(VERSION 3.16)
project(bounce C)

find_package(Earthrise REQUIRED)
add_executable(bounce bounce.c)
target_link_libraries(bounce PRIVATE Earthrise::client m)
