find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson>=1.7.13)
add_compile_definitions(_GNU_SOURCE)

add_layer(text STATIC SOURCES digest.c message.c nearest.c slice.c)

add_layer(runtime STATIC USES text core SOURCES budget.c host.c job.c pool.c usage.c)
target_link_libraries(nqueens_runtime PUBLIC Threads::Threads)

add_layer(call STATIC USES runtime SOURCES
    arguments.c board_list.c call.c json.c param.c pasted.c picture.c reply.c shard.c squares.c stages.c writer.c)
target_link_libraries(nqueens_call PUBLIC PkgConfig::cjson m)

add_layer(routes STATIC USES call SOURCES
    count.c count/provenance.c count/query.c count/result.c grade.c grade/verdict.c heatmap.c puzzle.c random.c
    solve.c trace.c validate.c)

add_layer(http STATIC USES routes SOURCES
    body.c connection.c cors.c head.c log.c loop.c metrics.c plain_endpoints.c paths.c request.c response.c)
target_link_libraries(nqueens_http PUBLIC PkgConfig::microhttpd)
file(GLOB page CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
embed(nqueens_http file_endpoint endpoint http/paths.h
    [["@path@", SERVES_FILE, .content_type = "@type@", .file = @text@]] ${page} ${PROJECT_SOURCE_DIR}/openapi.yaml)

add_layer(tools/cli STATIC USES routes SOURCES
    command.c devices.c flags.c help.c input.c output.c progress.c quit.c route_command.c signals.c)

add_layer(serve STATIC USES http tools/cli SOURCES config.c listener.c serve.c)

add_layer(tools/count STATIC USES tools/cli SOURCES
    batch.c checkpoint.c count_command.c cover.c crew.c kept_file.c launcher.c outputs.c part_set.c record.c
    series.c)

add_layer(tools/marker STATIC USES tools/cli SOURCES
    child.c exam.c grade.c languages.c mark.c sheet.c signature.c submission.c)
file(GLOB drivers CONFIGURE_DEPENDS tools/marker/drivers/[Dd]river.*)
embed(nqueens_tools_marker driver driver tools/marker/languages.h [["@name@", @text@]] ${drivers})

add_compile_options(${warnings})

add_library(nqueens_commands OBJECT commands.c tools/count/ranks_none.c)
target_include_directories(nqueens_commands PUBLIC .)
target_link_libraries(nqueens_commands PUBLIC nqueens_serve nqueens_tools_count nqueens_tools_marker)
add_executable(nqueens main.c)
target_link_libraries(nqueens PRIVATE nqueens_commands)

add_executable(nqueens-count tools/count/main.c)
target_link_libraries(nqueens-count PRIVATE nqueens_tools_count)
if(NQUEENS_MPI)
    find_package(MPI QUIET COMPONENTS C)
endif()
if(NQUEENS_MPI AND MPI_C_FOUND)
    target_sources(nqueens-count PRIVATE tools/count/ranks_mpi.c)
    target_link_libraries(nqueens-count PRIVATE MPI::MPI_C)
else()
    target_sources(nqueens-count PRIVATE tools/count/ranks_none.c)
endif()

if(NQUEENS_INSTALL)
    include(package/install.cmake)
endif()
