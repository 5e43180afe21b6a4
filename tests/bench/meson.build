if get_option('gui')
  benchmark(
    'speed',
    with_display,
    args: [python.full_path(), files('speed.py')],
    depends: [moraine_cli, compiled_schema, executable('bench-window', 'window.c', dependencies: app)],
    env: {'MORAINE_BUILD': meson.project_build_root()},
    timeout: 0,
    verbose: true,
  )
endif
