core_sources += files(
  'file-change.c',
  'format-probe.c',
  'imported-profiles.c',
  'importer.c',
  'merged-files.c',
  'open.c',
  'sibling-profiles.c',
)
