#include "config.h"

#include "recorder/helper.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "model/error.h"

char *
moraine_helper_find (const char *name, GError **error)
{
  /* From the programs and from the tests in the build folder, and from the installed programs. */
  static const char *const folders[] = { "../helpers", "../src/helpers", MORAINE_HELPER_DIR };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *path = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *folder = g_canonicalize_filename (folders[i], beside);

      g_free (path);
      path = g_build_filename (folder, name, NULL);
      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                       _ ("this part of Moraine is missing; install Moraine again"));
  moraine_error_locate (error, path, 0);
  return NULL;
}

GStrv
moraine_helper_make_environment (void)
{
  return g_environ_unsetenv (g_get_environ (), "LD_PRELOAD");
}

void
moraine_helper_leave_terminal (gpointer data)
{
  setsid ();
}
