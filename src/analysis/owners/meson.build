core_sources += files(
  'allocator-frames.c',
  'built-in-rules.c',
  'call-path.c',
  'frame-filter.c',
  'frame-naming.c',
  'globs.c',
  'judgement-cache.c',
  'my-code.c',
  'name-display.c',
  'owner-choice.c',
  'rule-set.c',
  'wrapper-names.c',
)

core_sources += gnome.compile_resources(
  'rules-resource',
  'rules.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_rules',
)
