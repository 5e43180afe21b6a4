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
  },
)

support = declare_dependency(
  link_with: static_library('test-support', 'unit/support.c', dependencies: core),
  dependencies: core,
)

foreach name : ['analysis', 'floor', 'labels', 'loading', 'pastes', 'reader', 'render', 'state', 'units']
  test(
    name,
    executable('test-' + name, 'unit' / name + '.c', dependencies: [support, state]),
    env: test_environment,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach

# The system's own, for which its package manager installs PyGObject.
python = find_program('/usr/bin/python3', 'python3')
scripts = [
  'cli',
  'growth',
  'inputs',
  'owners',
  'pieces',
  'project',
  'real_profiles',
  'record',
  'several',
  'shapes',
  'valgrind',
]
# The slow ones start early, so that none is left to run alone at the end.
priorities = {'record': 1, 'shapes': 1}
with_display = find_program('with-display')
script_depends = [moraine_cli]

if get_option('gui')
  script_depends += [moraine, compiled_schema]
  scripts += ['access', 'desktop', 'loop', 'released', 'window']
  test(
    'lifetime',
    with_display,
    args: executable('test-lifetime', 'unit/lifetime.c', dependencies: app),
    depends: compiled_schema,
    env: test_environment,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endif

foreach name : scripts
  needs_display = name in ['access', 'desktop', 'loop', 'released', 'window']
  arguments = [files('system' / 'test_' + name + '.py'), '--verbose']
  test(
    name,
    needs_display ? with_display : python,
    args: needs_display ? [python.full_path(), arguments] : arguments,
    depends: script_depends,
    env: test_environment,
    is_parallel: not needs_display,
    priority: priorities.get(name, needs_display ? 2 : 0),
    suite: 'system',
    timeout: 600,
  )
endforeach

if get_option('fuzzers')
  foreach name : ['label', 'raw', 'report']
    executable('fuzz-' + name, 'fuzz' / name + '.c', dependencies: support, link_args: '-fsanitize=fuzzer')
  endforeach
endif

subdir('bench')
