# add_layer(FOLDER TYPE [USES folder...] [EXCEPT file...]) makes a library of the C files in a folder.
# Its target is named after the folder: nqueens_board, or nqueens_tools_cli. EXCEPT names the files
# that only some builds or programs take.
#
# Code names a header with its folder, as in "board/bits.h". A layer's include path holds a link to
# its own folder and to those that it uses, and no other, so an include that points up cannot compile.
function(add_layer folder type)
    cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;EXCEPT")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.c)
    list(TRANSFORM layer_EXCEPT PREPEND ${folder}/)
    list(REMOVE_ITEM sources ${layer_EXCEPT})
    list(TRANSFORM layer_USES PREPEND nqueens_)
    list(TRANSFORM layer_USES REPLACE / _)
    string(REPLACE / _ name ${folder})
    cmake_path(GET folder PARENT_PATH parent)
    set(view ${CMAKE_CURRENT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)

    add_library(nqueens_${name} ${type} ${sources})
    target_include_directories(nqueens_${name} PUBLIC ${view})
    target_link_libraries(nqueens_${name} PUBLIC ${layer_USES})
    target_compile_options(nqueens_${name} PRIVATE ${warnings})
endfunction()

# check_calls(LAYER) fails the build if a layer of the core calls one that it does not use. Every
# layer can include the public header, so the include paths cannot show that. The linker can: this
# links the layer with those that it uses, and allows no symbol to stay undefined.
function(check_calls name)
    set(layers nqueens_${name})
    set(unvisited ${layers})
    while(unvisited)
        list(POP_FRONT unvisited layer)
        get_target_property(used ${layer} LINK_LIBRARIES)
        if(used)
            list(APPEND layers ${used})
            list(APPEND unvisited ${used})
        endif()
    endwhile()
    list(REMOVE_DUPLICATES layers)
    add_library(calls_of_${name} MODULE)
    target_link_libraries(calls_of_${name} PRIVATE ${layers} ${CMAKE_DL_LIBS})
    target_link_options(calls_of_${name} PRIVATE LINKER:--no-undefined)
endfunction()

# embed(TARGET NAME TYPE HEADER ROW file...) adds a table of the files' bytes; embed.cmake has the rest.
function(embed target name type header row)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${name}.c DEPENDS ${script} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DTYPE=${type} -DHEADER=${header} "-DROW=${row}"
                "-DFILES=${ARGN}" -P ${script})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()
