writer_sources = files(
  'checks.c',
  'diff.c',
  'document.c',
  'dot.c',
  'folded.c',
  'massif.c',
  'ms-graph.c',
  'ms-print.c',
  'outline.c',
  'output.c',
  'summary.c',
  'tables.c',
)
