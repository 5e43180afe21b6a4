reader_sources = files(
  'damage.c',
  'header.c',
  'index.c',
  'lines.c',
  'profile.c',
  'progress.c',
  'record.c',
  'sample.c',
  'scan.c',
  'source-file.c',
  'stretch.c',
  'walk.c',
  'warnings.c',
)

subdir('import')
