core_sources += files(
  'call-path.c',
  'claim.c',
  'frame-filter.c',
  'judgements.c',
  'names.c',
  'patterns.c',
  'rules.c',
  'sites.c',
  'wrappers.c',
)

core_sources += gnome.compile_resources(
  'rules-resource',
  'rules.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_rules',
)
