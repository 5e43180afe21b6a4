core_sources += files(
  'file-change.c',
  'format-probe.c',
  'import-thread.c',
  'imported-profiles.c',
  'importer.c',
  'merged-files.c',
  'reader.c',
  'sibling-profiles.c',
)
