find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson>=1.7.13)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal>=2.30)
add_compile_definitions(_GNU_SOURCE)

add_layer(text STATIC)

add_layer(runtime STATIC USES text core)
target_link_libraries(nqueens_runtime PUBLIC Threads::Threads)

add_layer(call STATIC USES runtime)
target_link_libraries(nqueens_call PUBLIC PkgConfig::cjson m)

add_layer(routes STATIC USES call)

add_layer(http STATIC USES routes)
target_link_libraries(nqueens_http PUBLIC PkgConfig::microhttpd PkgConfig::isal)
file(GLOB page CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
embed(nqueens_http file_endpoint endpoint http/paths.h
    [["@path@", SERVES_FILE, .content_type = "@type@", .file = @text@]] ${page} ${PROJECT_SOURCE_DIR}/openapi.yaml)

add_layer(tools/cli STATIC USES routes)

add_layer(serve STATIC USES http tools/cli)

add_layer(tools/count STATIC USES tools/cli EXCEPT main.c ranks_mpi.c ranks_none.c)

add_layer(tools/marker STATIC USES tools/cli EXCEPT drivers/driver.c)
file(GLOB drivers CONFIGURE_DEPENDS tools/marker/drivers/*.*)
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
