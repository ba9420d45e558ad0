set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(include)

add_layer(board OBJECT SOURCES clashes.c cursor.c grid.c narrow.c symmetry.c textbook.c wide.c)
add_layer(kernel OBJECT USES board SOURCES kernel.c scalar.c sweep.c workspace.c)
add_layer(complete OBJECT USES kernel SOURCES prune.c random.c scaling.c search.c tables.c tight.c wide.c)
add_layer(count OBJECT USES complete
    SOURCES accelerator.c choice.c ledger.c turns.c colours/colours.c colours/cost.c colours/numbering.c colours/pairing.c
            colours/plan.c colours/quarter.c halves/halves.c halves/meet.c halves/numbering.c
            search/by_search.c search/numbering.c)
add_layer(list OBJECT USES count SOURCES leap.c list.c ordered.c relay.c solve.c)
add_layer(ask OBJECT USES list SOURCES draws.c heatmap.c heatmap_cursor.c puzzle.c removal.c rules.c)
if(NQUEENS_GPU)
    find_path(OPENCL_HEADERS CL/cl.h)
endif()
if(NQUEENS_GPU AND OPENCL_HEADERS)
    add_layer(gpu OBJECT USES count SOURCES gpu.c jobs.c opencl.c)
    target_compile_definitions(nqueens_gpu PRIVATE _GNU_SOURCE) # For RTLD_DEFAULT.
    target_include_directories(nqueens_gpu SYSTEM PUBLIC ${OPENCL_HEADERS})
    embed(nqueens_gpu nqi_kernel_source kernel_source gpu/opencl.h [[(const char *)@id@, sizeof @id@]]
        ${CMAKE_CURRENT_SOURCE_DIR}/gpu/layout.h ${CMAKE_CURRENT_SOURCE_DIR}/gpu/half_boards.cl)
else()
    add_layer(gpu OBJECT SOURCES none.c)
endif()
add_layer(read OBJECT USES board
    SOURCES audit.c drawings.c figures.c findings.c leftovers.c lists.c one_board.c reader.c rows.c runs.c squares.c
            survey.c template.c tokens.c written.c)
add_layer(grade OBJECT USES read list
    SOURCES boards.c claims.c grading.c judge.c notes.c summary.c words.c)

# Only these files may use more than the baseline instructions; kernel.c picks one at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
    set(avx512 ${avx2} -mavx512f -mavx512bw)
    set(avx512vbmi2 ${avx512} -mavx512vbmi2 -mavx512bitalg)
    foreach(kernel IN ITEMS avx2 avx512 avx512vbmi2)
        target_sources(nqueens_kernel PRIVATE kernel/${kernel}.c)
        set_source_files_properties(kernel/${kernel}.c PROPERTIES COMPILE_OPTIONS "${${kernel}}")
    endforeach()
    target_compile_definitions(nqueens_kernel PRIVATE NQ_X86_KERNELS)
endif()

# The hot loops write only their thread's own workspace, and read no input. Watched by these, they
# would take 40 times as long to run, or minutes to compile.
if(NQUEENS_PRESET STREQUAL tsan)
    target_compile_options(nqueens_kernel PRIVATE -fno-sanitize=thread)
elseif(NQUEENS_PRESET STREQUAL fuzz)
    target_compile_options(nqueens_kernel PRIVATE -O2 -fno-sanitize=all)
    # The reader compares every byte many times. Its fuzzer is guided by whole outputs instead.
    target_compile_options(nqueens_read PRIVATE -O2 -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
endif()

add_library(nqueens_core)
foreach(layer IN ITEMS board kernel complete list ask count gpu read grade)
    target_sources(nqueens_core PRIVATE $<TARGET_OBJECTS:nqueens_${layer}>)
    if(NQUEENS_TESTS AND NOT NQUEENS_PRESET) # The sanitizers leave symbols undefined on purpose.
        check_calls(${layer})
    endif()
endforeach()
target_include_directories(nqueens_core INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(nqueens_core PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(nqueens_core PROPERTIES
    OUTPUT_NAME nqueens EXPORT_NAME nqueens VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(nqueens::nqueens ALIAS nqueens_core)

if(NQUEENS_INSTALL)
    include(install.cmake)
endif()
