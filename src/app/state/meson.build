state_library = static_library(
  'moraine-state',
  'capture.c',
  'display.c',
  'job.c',
  'navigation.c',
  'query.c',
  'recent-trees.c',
  'result-kinds.c',
  'results.c',
  'selection.c',
  'settings.c',
  'source.c',
  'state-query.c',
  'state-sources.c',
  'state.c',
  dependencies: core,
  implicit_include_directories: false,
)

state = declare_dependency(link_with: state_library, dependencies: core)
