state_sources += files('job.c')
