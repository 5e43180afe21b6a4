analysis_sources = files(
  'advice.c',
  'analysis.c',
  'bands.c',
  'budget.c',
  'builder.c',
  'call-graph.c',
  'comparison.c',
  'estimate.c',
  'growth.c',
  'headline.c',
  'ledger.c',
  'names.c',
  'patterns.c',
  'projection.c',
  'rules.c',
  'series.c',
  'trail.c',
  'view.c',
)

analysis_generated = gnome.compile_resources(
  'rules-resource',
  'rules.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'moraine_rules',
)
