#include "reader/open/probe.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "model/error.h"
#include "model/limits.h"
#include "reader/massif/header.h"
#include "reader/massif/massif-profile.h"
#include "reader/text/html.h"

/* A longer header is left to the importer. */
#define START_SIZE MORAINE_SCALED (256 << 10)

MoraineProfile *
moraine_probe (const char *path, GError **error)
{
  g_autoptr (MoraineProfile) self =
      moraine_profile_new (g_str_equal (path, "-") ? _ ("standard input") : path);
  g_autofree char *text = NULL;
  MorainePlace start;

  if (!moraine_profile_file_open (&self->file, path, error))
    {
      moraine_error_locate (error, self->name, 0);
      return NULL;
    }

  if (self->file.is_in_place && !g_str_equal (path, "-"))
    self->path = g_strdup (path);
  text = g_malloc0 (MIN (self->file.size, START_SIZE) + 1);
  if (self->file.is_in_place &&
      pread (self->file.fd, text, MIN (self->file.size, START_SIZE), 0) >= 0 &&
      moraine_header_read (text, &self->run, &start) && !moraine_html_is_in (text, strlen (text)))
    moraine_massif_profile_begin (self, start);
  else
    self->file.is_in_place = FALSE;
  return g_steal_pointer (&self);
}

MoraineProfile *
moraine_probe_header (const char *path)
{
  g_autoptr (MoraineProfile) self =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? moraine_probe (path, NULL) : NULL;

  return self != NULL && self->file.is_in_place ? g_steal_pointer (&self) : NULL;
}
