#include "model/error.h"

G_DEFINE_QUARK (MoraineError, moraine_error)

void
moraine_error_locate (GError **error, const char *name, guint64 line)
{
  if (line > 0)
    g_prefix_error (error, "%s:%" G_GUINT64_FORMAT ": ", name, line);
  else
    g_prefix_error (error, "%s: ", name);
}
