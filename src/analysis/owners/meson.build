core_sources += files(
  'allocator-frames.c',
  'call-path.c',
  'claim.c',
  'frame-matcher.c',
  'judgements.c',
  'my-code.c',
  'name.c',
  'patterns.c',
  'rule-patterns.c',
  'rules.c',
  'sites.c',
  'suppressions.c',
  'wrapper.c',
)

core_sources += gnome.compile_resources(
  'rules-resource',
  'rules.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_rules',
)
