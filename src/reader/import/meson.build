reader_sources += files(
  'assembler.c',
  'import.c',
  'input.c',
  'line.c',
  'raw.c',
  'raw-header.c',
  'raw-line.c',
  'raw-writer.c',
  'report.c',
  'report-line.c',
  'report-preamble.c',
  'spool.c',
)
