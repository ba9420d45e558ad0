set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(include)

add_layer(board OBJECT)
add_layer(kernel OBJECT USES board EXCEPT avx2.c avx512.c avx512vbmi2.c)
add_layer(complete OBJECT USES kernel)
add_layer(count OBJECT USES complete)
add_layer(list OBJECT USES count)
add_layer(ask OBJECT USES list)
if(NQUEENS_GPU)
    find_path(OPENCL_HEADERS CL/cl.h)
endif()
if(NQUEENS_GPU AND OPENCL_HEADERS)
    add_layer(gpu OBJECT USES count EXCEPT none.c)
    target_compile_definitions(nqueens_gpu PRIVATE _GNU_SOURCE) # For RTLD_DEFAULT.
    target_include_directories(nqueens_gpu SYSTEM PUBLIC ${OPENCL_HEADERS})
    embed(nqueens_gpu nqi_kernel_source kernel_source gpu/opencl.h [[(const char *)@id@, sizeof @id@]]
        ${CMAKE_CURRENT_SOURCE_DIR}/gpu/layout.h ${CMAKE_CURRENT_SOURCE_DIR}/gpu/half_boards.cl)
else()
    add_layer(gpu OBJECT EXCEPT checks.c gpu.c jobs.c opencl.c)
endif()
add_layer(read OBJECT USES board)
add_layer(grade OBJECT USES read list)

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
