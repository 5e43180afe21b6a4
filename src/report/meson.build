core_sources += files(
  'excerpts.c',
  'figure.c',
  'html-report.c',
  'markup.c',
  'rows.c',
)

core_sources += gnome.compile_resources(
  'report-resource',
  'report.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_report',
)
