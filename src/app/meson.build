app_deps = [
  state,
  dependency('gtk4', version: '>= 4.8'),
  dependency('gtksourceview-5'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

app_library = static_library(
  'moraine-app',
  'actions.c',
  'application.c',
  'arguments.c',
  'desktop-theme.c',
  'dialogs/clipboard.c',
  'dialogs/export-dialog.c',
  'dialogs/file-chooser.c',
  'dialogs/open.c',
  'dialogs/preferences.c',
  'dialogs/print.c',
  'dialogs/save-picture.c',
  'dialogs/source-file.c',
  'dialogs/warnings.c',
  'owner-actions.c',
  'views/chart-pointer.c',
  'views/chart-view.c',
  'views/details.c',
  'views/flame-view.c',
  'views/functions-view.c',
  'views/growth-view.c',
  'views/legend-view.c',
  'views/node-tooltip.c',
  'views/notices.c',
  'views/overview-view.c',
  'views/pages.c',
  'views/scope-bar.c',
  'views/snapshots-view.c',
  'views/source-editor.c',
  'views/source-view.c',
  'views/summary-bar.c',
  'views/tree-rows.c',
  'views/tree-view.c',
  'widgets/accessible.c',
  'widgets/cells.c',
  'widgets/columns.c',
  'widgets/keys.c',
  'widgets/menu.c',
  'widgets/positions.c',
  'widgets/recent-list.c',
  'widgets/share-bar.c',
  'widgets/table-focus.c',
  'widgets/table.c',
  'widgets/toast.c',
  'widgets/tooltip.c',
  'widgets/widths.c',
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
