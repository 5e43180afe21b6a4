if get_option('gui')
  desktop_file = i18n.merge_file(
    input: configure_file(
      input: app_id + '.desktop.in',
      output: app_id + '.desktop.in',
      configuration: {'bindir': get_option('prefix') / get_option('bindir')},
    ),
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'applications',
  )
  metainfo_file = i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'metainfo',
  )

  schema = files(app_id + '.gschema.xml')
  install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')
  install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime' / 'packages')
  install_data(app_id + '.svg', install_dir: datadir / 'icons' / 'hicolor' / 'scalable' / 'apps')

  install_man('moraine.1')

  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: true,
    update_desktop_database: true,
    update_mime_database: true,
  )
endif

install_man('moraine-cli.1')
install_data('moraine-cli.bash', rename: 'moraine-cli', install_dir: datadir / 'bash-completion' / 'completions')
