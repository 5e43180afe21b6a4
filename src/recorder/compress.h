/* Compresses one piece of a file as the file's name says. Such pieces can follow each other. */
#pragma once

#include <glib.h>

/* A name that does not end in .zst, .gz, .xz, .bz2 or .lz4 gets the bytes as they are. */
GBytes *moraine_compress (const char *name, const char *bytes, gsize size, GError **error);
