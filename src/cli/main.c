#include "config.h"

#include <gio/gunixoutputstream.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/command.h"

#define EXIT_FAILED 2

static const MoraineCommand *const commands[] = {
  &moraine_record_command,    &moraine_list_command,   &moraine_summary_command,
  &moraine_snapshots_command, &moraine_bands_command,  &moraine_tree_command,
  &moraine_lines_command,     &moraine_sizes_command,  &moraine_history_command,
  &moraine_growth_command,    &moraine_export_command, &moraine_print_command,
  &moraine_convert_command,   &moraine_diff_command,   &moraine_check_command,
  &moraine_trend_command,
};

static void
write_help (MoraineOutput *output)
{
  moraine_output_line (output, "%s\n", _ ("Usage: moraine-cli COMMAND [OPTION…] FILE"));
  moraine_output_line (output, "%s\n",
                       _ ("Records and reads the profiles of Massif and heaptrack, and reads "
                          "ms_print reports. FILE may be - for standard input."));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    moraine_output_line (output, "  %-10s %s", commands[i]->name, _ (commands[i]->summary));
  moraine_output_line (output, "\n%s",
                       _ ("Each command has its own --help. --version shows the version."));
}

static gboolean
dispatch (MoraineInvocation *invocation, GError **error)
{
  const char *word = invocation->arguments[0];

  if (word == NULL)
    return moraine_arguments_refuse (error, _ ("no command is given; see “moraine-cli --help”"));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (word, commands[i]->name))
      {
        g_autofree char *name = g_strconcat ("moraine-cli ", word, NULL);

        g_set_prgname (name);
        invocation->command = commands[i];
        return commands[i]->run (invocation, error);
      }

  if (g_str_equal (word, "--version"))
    moraine_output_line (&invocation->output, "moraine-cli " MORAINE_VERSION);
  else if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, word))
    write_help (&invocation->output);
  else
    return moraine_arguments_refuse (error, _ ("“%s” is not a command; see “moraine-cli --help”"),
                                     word);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GOutputStream) standard_output = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  g_auto (MoraineInvocation) invocation = { .arguments = argv + MIN (argc, 1) };
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, MORAINE_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  /* A limit on file sizes is to be an error that is reported, like a full disk. */
  signal (SIGXFSZ, SIG_IGN);

  moraine_output_init (&invocation.output, standard_output);
  if (dispatch (&invocation, &error))
    {
      moraine_document_finish (&invocation.document);
      if (moraine_output_flush (&invocation.output, &error))
        return invocation.exit_status;
      g_prefix_error (&error, "%s: ", _ ("standard output"));
    }
  moraine_invocation_complain (error->message);
  return MAX (invocation.exit_status, EXIT_FAILED);
}
