reader_sources = files(
  'damage.c',
  'header.c',
  'index.c',
  'layout-sample.c',
  'lines.c',
  'merge.c',
  'partial.c',
  'profile-import.c',
  'profile.c',
  'progress.c',
  'record.c',
  'scan.c',
  'siblings.c',
  'source-file.c',
  'stretch.c',
  'walk.c',
  'warnings.c',
)

subdir('import')
