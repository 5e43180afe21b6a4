/* Moraine's own error domain. Failures of the system are reported as G_IO_ERROR. */
#pragma once

#include <glib.h>

#define MORAINE_ERROR (moraine_error_quark ())

typedef enum
{
  MORAINE_ERROR_NOT_A_PROFILE,
  MORAINE_ERROR_DAMAGED,
  MORAINE_ERROR_LIMIT,
  MORAINE_ERROR_CHANGED, /* the file is no longer the one that was opened */
  MORAINE_ERROR_USAGE,
} MoraineError;

GQuark moraine_error_quark (void);

/* Puts "NAME:LINE: " before the message, or "NAME: " if @line is 0. */
void moraine_error_locate (GError **error, const char *name, guint64 line);
