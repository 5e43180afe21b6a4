ui_resources = gnome.compile_resources(
  'ui-resources',
  'moraine.gresource.xml',
  source_dir: ['.', meson.project_source_root() / 'data'],
  c_name: 'moraine_ui',
)
