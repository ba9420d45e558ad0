add_compile_definitions(_GNU_SOURCE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_compile_options(-Wall -Wextra)
if(NQUEENS_PRESET OR CMAKE_CROSSCOMPILING)
    add_compile_definitions(SLOW_BUILD)
endif()

add_library(oracle STATIC support/company.c support/grading.c support/oracle.c support/positions.c
    support/printer.c support/referee.c support/searches.c)
target_include_directories(oracle PUBLIC . ../core/include PRIVATE ../core)

file(GLOB core_tests CONFIGURE_DEPENDS core/*.c)
set(watch_memory LINKER:--wrap=malloc,--wrap=calloc,--wrap=aligned_alloc,--wrap=free)
if(CMAKE_CROSSCOMPILING)
    add_executable(test-core ${core_tests} emulated/arm/runner.c)
    target_include_directories(test-core PRIVATE emulated/arm ../core)
    target_link_libraries(test-core PRIVATE oracle nqueens::nqueens)
    target_link_options(test-core PRIVATE ${watch_memory})
    add_test(NAME core COMMAND test-core)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(check REQUIRED IMPORTED_TARGET check)

function(add_suite name)
    cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;LIBRARIES")
    add_executable(test-${name} ${suite_SOURCES} support/runner.c)
    target_link_libraries(test-${name} PRIVATE oracle ${suite_LIBRARIES} PkgConfig::check)
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

add_suite(core SOURCES ${core_tests} LIBRARIES nqueens::nqueens)
target_include_directories(test-core PRIVATE ../core)
target_link_options(test-core PRIVATE ${watch_memory})

# The kernels once more, with their instructions emulated, and so all on offer. They take the place
# of the library's own.
option(NQUEENS_SIMDE "Test the AVX kernels through SIMDe too" ON)
if(NQUEENS_SIMDE AND NOT NQUEENS_PRESET AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    file(GLOB kernels CONFIGURE_DEPENDS ../core/kernel/avx*.c ../core/kernel/kernel.c)
    add_suite(simde SOURCES core/colours.c core/count.c core/halves.c core/list.c core/tight.c
        emulated/simde/kernels.c ${kernels} LIBRARIES nqueens::nqueens)
    target_include_directories(test-simde PRIVATE ../core)
    target_include_directories(test-simde SYSTEM PRIVATE emulated/simde)
    target_compile_options(test-simde PRIVATE -O1 -Wno-psabi "-D__builtin_cpu_supports(feature)=1")
    target_compile_definitions(test-simde PRIVATE NQ_X86_KERNELS SLOW_BUILD)
endif()

add_library(client STATIC support/client.c support/process.c)
target_compile_definitions(client PUBLIC BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(client PUBLIC oracle nqueens_routes)
add_dependencies(client nqueens nqueens-count)

file(GLOB program_tests CONFIGURE_DEPENDS programs/*.c)
add_suite(programs SOURCES ${program_tests} LIBRARIES client)
get_target_property(count_libraries nqueens-count LINK_LIBRARIES)
if(NQUEENS_PRESET)
    target_compile_definitions(client PUBLIC SANITIZED)
elseif(MPI::MPI_C IN_LIST count_libraries)
    target_compile_definitions(client PUBLIC WITH_MPI)
endif()

# This suite defines malloc, which a sanitizer does too.
if(NOT NQUEENS_PRESET)
    add_suite(allocation SOURCES allocation/failures.c LIBRARIES client nqueens_http)
endif()

if(NQUEENS_GPU AND OPENCL_HEADERS)
    add_suite(gpu SOURCES gpu/kernel.c gpu/programs.c LIBRARIES client)
    target_include_directories(test-gpu PRIVATE ../core)
    add_library(faulty-opencl SHARED gpu/faulty/opencl.c)
    add_dependencies(test-gpu faulty-opencl)
    if(NOT NQUEENS_PRESET)
        add_test(NAME races COMMAND oclgrind --data-races $<TARGET_FILE:test-gpu>)
        set_tests_properties(races PROPERTIES FAIL_REGULAR_EXPRESSION "Kernel: "
            ENVIRONMENT CK_RUN_CASE=lists_that_overflow_and_launches_that_end_within_a_job_lose_nothing)
    endif()
endif()

foreach(target IN ITEMS params cursor notation checkpoint parts)
    add_executable(fuzz-${target} EXCLUDE_FROM_ALL fuzz/${target}.c)
    target_include_directories(fuzz-${target} PRIVATE ../core)
    target_link_libraries(fuzz-${target} PRIVATE oracle nqueens_http nqueens_tools_count -fsanitize=fuzzer)
endforeach()
target_link_options(fuzz-parts PRIVATE LINKER:--wrap=quit,--wrap=complain)

find_library(CADICAL cadical)
if(CADICAL)
    file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
    add_executable(bench EXCLUDE_FROM_ALL ${bench_sources})
    target_link_libraries(bench PRIVATE client ${CADICAL} stdc++ m)
endif()
