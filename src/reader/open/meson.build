core_sources += files('imported.c', 'siblings.c')
