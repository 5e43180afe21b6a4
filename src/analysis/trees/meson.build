core_sources += files(
  'builder.c',
  'call-graph.c',
  'derived-tree.c',
  'line-table.c',
  'name-weights.c',
  'projection.c',
)
