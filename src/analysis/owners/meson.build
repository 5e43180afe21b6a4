core_sources += files(
  'allocator-frames.c',
  'call-path.c',
  'frame-filter.c',
  'frame-rules.c',
  'globs.c',
  'judgement-cache.c',
  'my-code.c',
  'owner-choice.c',
  'owner-names.c',
  'rule-patterns.c',
  'sites.c',
  'wrapper-names.c',
)

core_sources += gnome.compile_resources(
  'rules-resource',
  'rules.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_rules',
)
