core_sources += files(
  'file-change.c',
  'imported.c',
  'importer.c',
  'merged.c',
  'open.c',
  'probe.c',
  'siblings.c',
)
