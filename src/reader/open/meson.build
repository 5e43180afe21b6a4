core_sources += files(
  'highs.c',
  'import-thread.c',
  'imported.c',
  'importer.c',
  'merged.c',
  'probe.c',
  'reader.c',
  'siblings.c',
)
