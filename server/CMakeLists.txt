find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson>=1.7.13)
add_compile_options(${warnings})

# What both programs need.
add_library(common STATIC host.c json.c options.c pool.c tally.c text.c)
target_include_directories(common PUBLIC .)
target_compile_definitions(common PUBLIC _GNU_SOURCE)
target_link_libraries(common PUBLIC core PkgConfig::cjson Threads::Threads m)

file(GLOB embedded CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
list(APPEND embedded ${PROJECT_SOURCE_DIR}/openapi.yaml)
add_custom_command(OUTPUT files.c DEPENDS embed.cmake ${embedded} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=files.c "-DFILES=${embedded}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

add_library(service STATIC
    body.c budget.c call.c config.c log.c metrics.c params.c reply.c writer.c
    http/form.c http/listener.c http/loop.c http/request.c http/response.c
    routes/count.c routes/grade.c routes/operators.c routes/random.c routes/routes.c
    routes/shared.c routes/solve.c routes/trace.c routes/validate.c
    ${CMAKE_CURRENT_BINARY_DIR}/files.c)
target_link_libraries(service PUBLIC common PkgConfig::microhttpd)

add_executable(nqueens main.c)
target_link_libraries(nqueens PRIVATE service)
install(TARGETS nqueens COMPONENT service)

add_executable(nqueens-count batch/checkpoint.c batch/main.c batch/progress.c)
target_link_libraries(nqueens-count PRIVATE common)
if(NQUEENS_MPI)
    find_package(MPI QUIET COMPONENTS C)
endif()
if(NQUEENS_MPI AND MPI_C_FOUND)
    target_sources(nqueens-count PRIVATE batch/ranks_mpi.c)
    target_link_libraries(nqueens-count PRIVATE MPI::MPI_C)
else()
    target_sources(nqueens-count PRIVATE batch/ranks_none.c)
endif()
install(TARGETS nqueens-count COMPONENT count)
