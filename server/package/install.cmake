# The programs, and what a system package has beside them.
install(TARGETS nqueens COMPONENT service)
install(TARGETS nqueens-count COMPONENT count)
install(FILES package/nqueens.service DESTINATION lib/systemd/system COMPONENT service)
install(FILES package/default DESTINATION ${CMAKE_INSTALL_DATADIR}/nqueens COMPONENT service)

# Manual pages and completion come from the programs' own tables, by a program that must run here.
if(NOT CMAKE_CROSSCOMPILING)
    add_executable(describe package/describe.c)
    target_link_libraries(describe PRIVATE nqueens_commands)
    set(programs nqueens nqueens-count)
    set(components service count)
    foreach(program component IN ZIP_LISTS programs components)
        set(made ${CMAKE_CURRENT_BINARY_DIR}/${program})
        add_custom_command(OUTPUT ${made}.1.gz ${made}.bash DEPENDS describe VERBATIM
            COMMAND describe ${program} manual > ${made}.1
            COMMAND gzip -9nf ${made}.1
            COMMAND describe ${program} completion > ${made}.bash)
        add_custom_target(${program}-described ALL DEPENDS ${made}.1.gz)
        install(FILES ${made}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
        install(FILES ${made}.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT ${component})
    endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(package/debian.cmake)
endif()
