#include "app/arguments.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <unistd.h>

void
moraine_arguments_share_descriptors (char **arguments)
{
  for (char **argument = arguments + 1; *argument != NULL; argument++)
    if (g_regex_match_simple ("^/(dev/stdin|(dev|proc/self)/fd/\\d+)$", *argument, 0, 0))
      {
        g_autofree char *name = *argument;

        *argument = g_file_test (name, G_FILE_TEST_IS_REGULAR) ? realpath (name, NULL) : NULL;
        if (*argument == NULL)
          *argument =
              g_strdup_printf ("/proc/%d/fd/%s", getpid (),
                               g_str_equal (name, "/dev/stdin") ? "0" : strrchr (name, '/') + 1);
      }
}

/* It is opened at once, because the descriptor goes with its process. */
static GInputStream *
open_descriptor (const char *argument)
{
  int fd = g_regex_match_simple ("^/proc/\\d+/fd/\\d+$", argument, 0, 0)
               ? open (argument, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
               : -1;

  return fd >= 0 ? g_unix_input_stream_new (fd, TRUE) : NULL;
}

/* GIO takes any name with a colon for a URI, and profiles are often named after the time. */
static GFile *
find_file (GApplicationCommandLine *command_line, const char *argument)
{
  g_autofree char *path =
      g_canonicalize_filename (argument, g_application_command_line_get_cwd (command_line));

  return strstr (argument, ":/") != NULL && !g_file_test (path, G_FILE_TEST_EXISTS)
             ? g_application_command_line_create_file_for_arg (command_line, argument)
             : g_file_new_for_path (path);
}

void
moraine_arguments_resolve (GApplicationCommandLine *command_line, const char *argument,
                           MoraineInput *input)
{
  if (g_str_equal (argument, "-"))
    *input = (MoraineInput){ .stream = g_application_command_line_get_stdin (command_line),
                             .name = _ ("standard input") };
  else
    *input = (MoraineInput){ .stream = open_descriptor (argument), .name = _ ("Piped text") };
  if (input->stream == NULL)
    *input = (MoraineInput){ find_file (command_line, argument) };
}
