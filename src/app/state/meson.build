state_sources = []
state_sources += files(
  'capture.c',
  'display.c',
  'navigation.c',
  'settings.c',
  'state.c',
)

subdir('base')
subdir('inputs')
subdir('query')
subdir('recording')

state = declare_dependency(
  link_with: static_library(
    'moraine-state',
    state_sources,
    c_pch: '../../../build-aux/pch/core.h',
    dependencies: core,
    implicit_include_directories: false,
  ),
  dependencies: core,
)
