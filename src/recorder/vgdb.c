#include "recorder/vgdb.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

char *
moraine_vgdb_find_pipe (GPid pid, const char *prefix)
{
  g_autofree char *parent = g_path_get_dirname (prefix);
  g_autofree char *start =
      g_strdup_printf ("%s-from-vgdb-to-%d-by-", strrchr (prefix, '/') + 1, pid);
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, start) && strstr (name + strlen (start), "-on-") != NULL)
      return g_strdup (name);
  return NULL;
}

/* A pipe's name ends in the user and the host as its process saw them, and vgdb looks only for its
 * own. Returns NULL if there is no pipe. */
static GStrv
make_environment (GPid pid, const char *prefix)
{
  g_autofree char *pipe = moraine_vgdb_find_pipe (pid, prefix);
  g_auto (GStrv) parts = NULL;

  if (pipe == NULL)
    return NULL;
  parts = g_strsplit (strstr (pipe + strlen (strrchr (prefix, '/')), "-by-") + strlen ("-by-"),
                      "-on-", 2);
  return g_environ_setenv (g_environ_setenv (g_get_environ (), "LOGNAME", parts[0], TRUE), "HOST",
                           parts[1], TRUE);
}

/* A vgdb that waits would outlast the program, and Ctrl+C is not meant for it. Valgrind answers
 * only a vgdb that it may signal, so root's takes the program's user as its real one. That user can
 * neither read nor trace it. */
static void
set_up_vgdb (gpointer user)
{
  if (geteuid () == 0 && setresuid (GPOINTER_TO_UINT (user), 0, 0) != 0)
    _exit (1);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  setpgid (0, 0);
}

GPid
moraine_vgdb_ask (GPid pid, guint user, const char *prefix, const char *snapshot_path,
                  const char *history_path, gboolean wakes)
{
  g_autofree char *prefix_option = g_strconcat ("--vgdb-prefix=", prefix, NULL);
  g_autofree char *pid_option = g_strdup_printf ("--pid=%d", pid);
  g_auto (GStrv) environment = make_environment (pid, prefix);
  const char *arguments[] = { "vgdb",
                              prefix_option,
                              pid_option,
                              wakes ? "--max-invoke-ms=100" : "--max-invoke-ms=0",
                              "detailed_snapshot",
                              snapshot_path,
                              history_path != NULL ? "-c" : NULL,
                              "all_snapshots",
                              history_path,
                              NULL };
  GPid vgdb = 0;

  if (environment != NULL)
    g_spawn_async (NULL, (char **) arguments, environment,
                   G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                       G_SPAWN_STDERR_TO_DEV_NULL,
                   set_up_vgdb, GUINT_TO_POINTER (user), &vgdb, NULL);
  return vgdb;
}
