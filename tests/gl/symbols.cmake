# Fails if one of LIBRARIES defines or refers to a global symbol of GL, EGL or glad.
execute_process(COMMAND ${NM} --extern-only ${LIBRARIES}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "upsweep2gl6attach")
    message(FATAL_ERROR "${NM} did not list the GL backend's own symbols")
endif()
string(REGEX MATCHALL " (e?gl[A-Z]|glad|GLAD)[A-Za-z0-9_]*" foreign "${symbols}")
if(foreign)
    message(FATAL_ERROR "These could clash with a host's symbols:${foreign}")
endif()
