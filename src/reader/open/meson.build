core_sources += files(
  'file-change.c',
  'imported-profiles.c',
  'importer.c',
  'merged.c',
  'open.c',
  'probe.c',
  'siblings.c',
)
