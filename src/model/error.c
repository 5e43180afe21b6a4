#include "model/error.h"

GQuark
moraine_error_quark (void)
{
  return g_quark_from_static_string ("moraine-error");
}

void
moraine_error_locate (GError **error, const char *name, guint64 line)
{
  if (line > 0)
    g_prefix_error (error, "%s:%" G_GUINT64_FORMAT ": ", name, line);
  else
    g_prefix_error (error, "%s: ", name);
}
