analysis_sources = files(
  'advice.c',
  'analysis.c',
  'bands.c',
  'budget.c',
  'builder.c',
  'call-graph.c',
  'call-path.c',
  'comparison.c',
  'estimate.c',
  'growth.c',
  'headline.c',
  'names.c',
  'owner-table.c',
  'patterns.c',
  'projection.c',
  'rules.c',
  'series.c',
  'tree-spec.c',
)

analysis_generated = gnome.compile_resources(
  'rules-resource',
  'rules.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_rules',
)
