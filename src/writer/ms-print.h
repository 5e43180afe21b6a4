/* The report of Valgrind's ms_print, byte for byte, as learnt from its output. It keeps the text
 * that ms_print cuts off at a #, and cleans control and invalid bytes. Numbers in it are right
 * only in the C locale. */
#pragma once

#include "reader/profile.h"
#include "writer/output.h"

typedef struct
{
  const char *arguments; /* for the report's heading */
  double threshold;      /* in percent */
  guint width;
  guint height;
} MoraineMsPrintOptions;

gboolean moraine_ms_print_write (MoraineOutput *output, const MoraineProfile *profile,
                                 const MoraineMsPrintOptions *options, GError **error);
