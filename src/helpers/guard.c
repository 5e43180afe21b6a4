/* Outlives the recorder, so that no recorded process is left waiting for it, or dies of SIGPIPE.
 * It takes over when its standard input ends, and removes the work folder after the last process.
 * See recorder/work-folder.h. */
#include <poll.h>
#include <unistd.h>

#include "recorder/connection.h"
#include "recorder/work-folder.h"

#define GLANCE_MILLISECONDS 50

static void
free_connection (gpointer connection)
{
  moraine_connection_clear (connection);
  g_free (connection);
}

/* Each process is told once never to stop again. After an exec it has new pipes of the same name.
 */
static void
release_processes (GHashTable *connections, const char *prefix)
{
  g_auto (GStrv) paths = moraine_connection_list (prefix, 0);

  for (char **path = paths; *path != NULL; path++)
    {
      MoraineConnection *connection = g_hash_table_lookup (connections, *path);

      if (connection == NULL)
        {
          connection = g_new (MoraineConnection, 1);
          moraine_connection_init (connection);
          g_hash_table_insert (connections, g_strdup (*path), connection);
        }
      for (char *packet; (packet = moraine_connection_receive (connection)) != NULL;)
        g_free (packet);
      if (moraine_connection_open (connection, *path))
        {
          moraine_connection_greet (connection, NULL, TRUE);
          moraine_connection_unfollow (connection, NULL);
          moraine_connection_resume (connection, NULL);
        }
    }
}

/* Throws away what comes within about @milliseconds. Returns FALSE at the end. */
static gboolean
drain (int fd, int milliseconds)
{
  static char block[1 << 20];

  return poll (&(struct pollfd){ fd, POLLIN }, 1, milliseconds) <= 0 ||
         read (fd, block, sizeof block) > 0;
}

int
main (int argc, char **argv)
{
  g_autoptr (GHashTable) connections =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_connection);
  g_autofree char *prefix = argc == 2 ? moraine_work_folder_get_pipe_prefix (argv[1]) : NULL;

  if (prefix == NULL)
    return EXIT_FAILURE;
  while (drain (STDIN_FILENO, -1))
    continue;
  while (drain (MORAINE_WORK_FOLDER_GUARDED_STREAM, GLANCE_MILLISECONDS))
    release_processes (connections, prefix);
  moraine_work_folder_remove (argv[1]);
  return EXIT_SUCCESS;
}
