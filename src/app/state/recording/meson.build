state_sources += files('record-form.c', 'recorder-thread.c', 'recording-control.c')
