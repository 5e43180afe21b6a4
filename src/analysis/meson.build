core_sources += files('listing.c', 'progressive-loading.c', 'source-finder.c')

subdir('bands')
subdir('findings')
subdir('owners')
subdir('trees')
