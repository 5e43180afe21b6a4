core_sources = []
subdir('model')
subdir('reader')
subdir('analysis')
subdir('render')
subdir('report')
subdir('writer')
subdir('recorder')

core_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0'),
  dependency('libarchive'),
  dependency('libzstd'),
  dependency('pangocairo'),
  dependency('threads'),
  cc.find_library('iberty'),
  cc.find_library('m', required: false),
]

core_library = static_library(
  'moraine-core',
  core_sources,
  c_pch: '../build-aux/pch/core.h',
  dependencies: core_deps,
  include_directories: includes,
  implicit_include_directories: false,
)

core = declare_dependency(
  link_with: core_library,
  dependencies: core_deps,
  include_directories: includes,
)

subdir('helpers')
subdir('cli')
subdir('app/state')
if get_option('gui')
  subdir('app')
endif
