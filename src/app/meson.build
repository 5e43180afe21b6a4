app_deps = [
  core,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

app_library = static_library(
  'moraine-app',
  'accessible.c',
  'actions.c',
  'application.c',
  'bar.c',
  'cells.c',
  'chart-pointer.c',
  'chart-view.c',
  'clipboard.c',
  'columns.c',
  'details.c',
  'dialogs.c',
  'export-dialog.c',
  'fetcher.c',
  'flame-view.c',
  'functions-view.c',
  'job.c',
  'keys.c',
  'legend-view.c',
  'loader.c',
  'look.c',
  'menu.c',
  'navigation.c',
  'notices.c',
  'overview-view.c',
  'positions.c',
  'preferences.c',
  'recent-list.c',
  'settings.c',
  'sight.c',
  'snapshots-view.c',
  'state.c',
  'summary-bar.c',
  'table.c',
  'table-focus.c',
  'tooltip.c',
  'tree-rows.c',
  'tree-view.c',
  'window.c',
  ui_resources,
  dependencies: app_deps,
  implicit_include_directories: false,
)

# Whole, because nothing refers to the resources by name.
app = declare_dependency(link_whole: app_library, dependencies: app_deps)

moraine = executable('moraine', 'main.c', dependencies: app, install: true)

# Beside the program, so that it runs from the build folder.
compiled_schema = custom_target(
  'gschemas.compiled',
  input: schema,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data',
  ],
  build_by_default: true,
)
