core_sources += files('decoder.c', 'line-reader.c', 'unpacker.c')
