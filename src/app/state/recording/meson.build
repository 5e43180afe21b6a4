state_sources += files('record-form.c', 'recorded-run.c', 'recording.c')
