test_environment = environment(
  {
    # Else every open maps anew the shadow of the reader's large buffers, which is slow.
    'ASAN_OPTIONS': 'clear_shadow_mmap_threshold=1048576',
    'G_DEBUG': 'fatal-warnings',
    'G_SLICE': 'always-malloc',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    # None of the machine's GIO modules: GIO never frees them, which LeakSanitizer reports.
    'GIO_MODULE_DIR': meson.current_build_dir() / 'no-modules',
    'GSETTINGS_BACKEND': 'memory',
    'LANGUAGE': '',
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
    'MORAINE_BUILD': meson.project_build_root(),
    'PYTHONDONTWRITEBYTECODE': '1',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
    'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
    'XDG_DATA_HOME': meson.current_build_dir() / 'data',
  },
)

# GLib is not built with ThreadSanitizer, which must therefore be told of its locks and queues.
checks_threads = get_option('b_sanitize') == 'thread'
test_environment.set(
  'TSAN_OPTIONS',
  'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'threads.supp',
)

support = declare_dependency(
  link_whole: static_library(
    'test-support',
    'unit/support.c',
    checks_threads ? 'unit/glib-threads.c' : [],
    dependencies: core,
  ),
  dependencies: core,
)

# The slow ones start first, so that none is left to run alone at the end.
priorities = {
  'window': 4,
  'loop': 4,
  'access': 3,
  'awkward': 3,
  'files': 3,
  'harm': 3,
  'record': 3,
  'report': 2,
  'shapes': 2,
  'cli': 1,
  'lifetime': 1,
  'loading': 1,
  'reader': 1,
  'valgrind': 1,
}

threaded = ['heaptrack', 'loading', 'state', 'threads']
foreach name : threaded + ['analysis', 'connection', 'floor', 'growth-rates', 'labels', 'pastes', 'reader', 'render', 'units']
  test(
    name,
    executable('test-' + name, 'unit' / name + '.c', dependencies: [support, state]),
    depends: helpers,
    env: test_environment,
    priority: priorities.get(name, 0),
    protocol: 'tap',
    suite: name in threaded ? ['unit', 'threads'] : 'unit',
    timeout: 300,
  )
endforeach

# The system's own, for which its package manager installs PyGObject.
python = find_program('/usr/bin/python3', 'python3')
scripts = [
  'awkward',
  'blocks',
  'budgets',
  'cases',
  'chart',
  'cli',
  'growth',
  'harm',
  'heaptrack_files',
  'heaptrack_record',
  'inputs',
  'owners',
  'pieces',
  'project',
  'real_profiles',
  'record',
  'report',
  'runs',
  'several',
  'shapes',
  'valgrind',
  'verdicts',
]
window_scripts = ['access', 'desktop', 'files', 'loop', 'released', 'window']
with_display = find_program('with-display')
script_depends = [moraine_cli, helpers]

if get_option('gui')
  script_depends += [
    moraine,
    compiled_schema,
    executable('shared-application', 'system/shared-application.c', dependencies: app),
  ]
  scripts += window_scripts
  test(
    'lifetime',
    with_display,
    args: executable('test-lifetime', 'unit/lifetime.c', dependencies: app),
    depends: compiled_schema,
    env: test_environment,
    priority: priorities['lifetime'],
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endif

foreach name : scripts
  arguments = [files('system' / 'test_' + name + '.py'), '--verbose']
  test(
    name,
    name in window_scripts ? with_display : python,
    args: name in window_scripts ? [python.full_path(), arguments] : arguments,
    depends: script_depends,
    env: test_environment,
    priority: priorities.get(name, 0),
    suite: 'system',
    timeout: 600,
  )
endforeach

if get_option('fuzzers')
  foreach name : ['heaptrack', 'label', 'raw', 'report']
    executable('fuzz-' + name, 'fuzz' / name + '.c', dependencies: support, link_args: '-fsanitize=fuzzer')
  endforeach
endif

subdir('bench')
