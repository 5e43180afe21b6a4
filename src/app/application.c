#include "config.h"

#include "app/application.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/actions.h"
#include "app/dialogs/open.h"
#include "app/dialogs/preferences.h"
#include "app/state/inputs/loader.h"
#include "app/state/settings.h"
#include "app/views/pages.h"

#define EXIT_USAGE 2

/* Turns the window's command line into inputs. The arguments may have been typed in another
 * process, if Moraine was running already. */

/* In the process that was started: rewrites names of its own descriptors, such as those of the
 * shell's <(…), so that they mean the same to another process. */
static void
arguments_share_descriptors (char **arguments)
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

/* In the process that has the windows, while the other still waits. Fills @input with new
 * references. */
static void
arguments_resolve (GApplicationCommandLine *command_line, const char *argument, MoraineInput *input)
{
  if (g_str_equal (argument, "-"))
    *input = (MoraineInput){ .stream = g_application_command_line_get_stdin (command_line),
                             .name = _ ("standard input") };
  else
    *input = (MoraineInput){ .stream = open_descriptor (argument), .name = _ ("Piped text") };
  if (input->stream == NULL)
    *input = (MoraineInput){ find_file (command_line, argument) };
}

struct _MoraineApplication
{
  AdwApplication parent_instance;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (MoraineApplication, moraine_application, ADW_TYPE_APPLICATION)

static GtkWindow *
get_active_window (gpointer self)
{
  return gtk_application_get_active_window (self);
}

MoraineWindow *
moraine_application_new_window (MoraineApplication *self)
{
  MoraineWindow *window = moraine_window_new (GTK_APPLICATION (self), self->settings);

  moraine_actions_add (window);
  return window;
}

static gboolean
present (gpointer window)
{
  gtk_window_present (window);
  return G_SOURCE_REMOVE;
}

/* The window in front if nothing is open in it, or else a new one. */
static MoraineWindow *
find_empty_window (MoraineApplication *self)
{
  MoraineWindow *window = (MoraineWindow *) get_active_window (self);

  return window != NULL && moraine_state_is_empty (moraine_window_get_state (window))
             ? window
             : moraine_application_new_window (self);
}

static MoraineState *
present_empty_window (MoraineApplication *self)
{
  MoraineWindow *window = find_empty_window (self);

  /* Later, so that the file is read while the window is set up for drawing. */
  g_idle_add_full (G_PRIORITY_HIGH, present, g_object_ref (window), g_object_unref);
  return moraine_window_get_state (window);
}

static void
open_files (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    moraine_state_open (present_empty_window (MORAINE_APPLICATION (application)),
                        &(MoraineInput){ .file = files[i] });
}

static void
activate (GApplication *application)
{
  present_empty_window (MORAINE_APPLICATION (application));
}

static void
open_argument (MoraineState *state, void (*open) (MoraineState *state, const MoraineInput *input),
               GApplicationCommandLine *command_line, const char *argument)
{
  MoraineInput input;

  arguments_resolve (command_line, argument, &input);
  open (state, &input);
  g_clear_object (&input.file);
  g_clear_object (&input.stream);
}

/* The program gets the folder and the environment of the command, which another process may have
 * been given. */
static void
record (MoraineApplication *self, GApplicationCommandLine *command_line, const char **arguments)
{
  MoraineRecordRequest request = {
    (GStrv) arguments, .folder = (char *) g_application_command_line_get_cwd (command_line),
    .environment = (GStrv) g_application_command_line_get_environ (command_line)
  };
  MoraineWindow *window = find_empty_window (self);
  const char *engine = "";

  g_variant_dict_lookup (g_application_command_line_get_options_dict (command_line), "with", "&s",
                         &engine);
  request.engine =
      g_str_equal (engine, "heaptrack") ? MORAINE_ENGINE_HEAPTRACK : MORAINE_ENGINE_MASSIF;
  gtk_window_present (GTK_WINDOW (window));
  if (arguments != NULL)
    moraine_recording_control_start (moraine_window_get_state (window)->recorded, &request, FALSE);
  else
    g_action_group_activate_action (G_ACTION_GROUP (window), "record", NULL);
  moraine_state_commit (moraine_window_get_state (window));
}

static int
run_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  MoraineApplication *self = MORAINE_APPLICATION (application);
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **arguments = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments);
  if (g_variant_dict_contains (options, "record"))
    {
      record (self, command_line, arguments);
    }
  else if (arguments == NULL)
    {
      activate (application);
    }
  else if (g_variant_dict_contains (options, "compare") && g_strv_length ((GStrv) arguments) == 2)
    {
      MoraineState *state = present_empty_window (self);

      open_argument (state, moraine_state_open, command_line, arguments[1]);
      open_argument (state, moraine_state_compare, command_line, arguments[0]);
    }
  else
    {
      for (const char **argument = arguments; *argument != NULL; argument++)
        open_argument (present_empty_window (self), moraine_state_open, command_line, *argument);
    }
  return EXIT_SUCCESS;
}

static int
handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autofree const char **arguments = NULL;
  const char *engine;

  if (g_variant_dict_lookup (options, "with", "&s", &engine) &&
      !(g_variant_dict_contains (options, "record") &&
        g_variant_dict_contains (options, G_OPTION_REMAINING) &&
        g_strv_contains ((const char *[]){ "massif", "heaptrack", NULL }, engine)))
    {
      g_printerr ("moraine: %s\n",
                  _ ("--with is massif or heaptrack, and needs --record with a program"));
      return EXIT_USAGE;
    }
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("moraine " MORAINE_VERSION "\n");
      return EXIT_SUCCESS;
    }
  if (g_variant_dict_contains (options, "compare") &&
      !(g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments) &&
        g_strv_length ((GStrv) arguments) == 2))
    {
      g_printerr ("moraine: %s\n", _ ("--compare takes two files: the old run, then the new"));
      return EXIT_USAGE;
    }
  return -1;
}

static gboolean
parse_locally (GApplication *application, char ***arguments, int *status)
{
  gboolean done;

  if (!g_strv_contains ((const char *const *) *arguments, "--record"))
    arguments_share_descriptors (*arguments);
  done = G_APPLICATION_CLASS (moraine_application_parent_class)
             ->local_command_line (application, arguments, status);
  if (done && *status == EXIT_FAILURE)
    *status = EXIT_USAGE;
  return done;
}

static void
on_open (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_files (self, &file, 1, "");
}

static void
on_open_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree const char **uris = g_variant_get_strv (parameter, NULL);

  if (*uris != NULL)
    moraine_open_uris (present_empty_window (self), uris);
}

static void
on_open_text (GSimpleAction *action, GVariant *text, gpointer self)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new (g_variant_get_string (text, NULL), g_variant_get_size (text) - 1);

  moraine_state_open (present_empty_window (self),
                      &(MoraineInput){ .text = bytes, .name = _ ("Pasted text") });
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (GTK_WINDOW (moraine_application_new_window (self)));
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  moraine_preferences_present (get_active_window (self), MORAINE_APPLICATION (self)->settings);
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (get_active_window (self), "application-name", "Moraine",
                         "application-icon", MORAINE_APP_ID, "version", MORAINE_VERSION,
                         "developer-name", _ ("The Moraine contributors"), "comments",
                         _ ("See who owns the memory in a profile of Massif or heaptrack"),
                         "license-type", GTK_LICENSE_MIT_X11,
                         /* Translators: say here who or what made the translation */
                         "translator-credits", _ ("translator-credits"), NULL);
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
add_page_accelerators (GtkApplication *application)
{
  for (guint i = 0; moraine_pages[i].name != NULL; i++)
    {
      g_autofree char *action = g_strconcat ("win.go-to-page::", moraine_pages[i].name, NULL);
      g_autofree char *keys = g_strdup_printf ("<Alt>%u", i + 1);

      gtk_application_set_accels_for_action (application, action, (const char *[]){ keys, NULL });
    }
}

static void
startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "open", on_open, "s" },
    { "open-all", on_open_all, "as" },
    { "open-text", on_open_text, "s" },
    { "new-window", on_new_window },
    { "preferences", on_preferences },
    { "about", on_about },
    { "quit", on_quit },
  };
  static const char *const accelerators[][5] = {
    { "app.new-window", "<Control>n" },
    { "app.preferences", "<Control>comma" },
    { "app.quit", "<Control>q" },
    { "window.close", "<Control>w" },
    { "win.show-help-overlay", "<Control>question" },
    { "win.open", "<Control>o" },
    { "win.record", "<Control>m" },
    { "win.run-again", "<Control><Shift>m" },
    { "win.stop-recording", "<Control>period" },
    { "win.compare", "<Control><Shift>o" },
    { "win.reload", "F5", "<Control>r" },
    { "win.export", "<Control>e" },
    { "win.print", "<Control>p" },
    { "win.copy-image", "<Control><Shift>i" },
    { "win.search", "<Control>f" },
    { "win.zoom-in", "<Control>plus", "<Control>equal", "<Control>KP_Add" },
    { "win.zoom-out", "<Control>minus", "<Control>KP_Subtract" },
    { "win.zoom-reset", "<Control>0", "<Control>KP_0" },
    { "win.previous-snapshot", "<Alt>Left" },
    { "win.next-snapshot", "<Alt>Right" },
    { "win.previous-tree", "<Alt>Page_Up" },
    { "win.next-tree", "<Alt>Page_Down" },
    { "win.go-to-peak", "<Alt>Home" },
    { "win.mark-baseline", "<Control>b" },
    { "win.compare-range", "<Control>d" },
    { "win.stop-comparing", "<Control><Shift>b" },
    { "win.treat-as-allocator", "<Control>t" },
    { "win.split", "<Control>j" },
    { "win.split-by-line", "<Control>l" },
    { "win.unsplit", "<Alt>Up" },
    { "win.show-only", "<Control>k" },
    { "win.hide-band", "<Control>h" },
    { "win.show-all-bands", "<Control><Shift>h" },
    { "app.show-source", "F9" },
    { "win.focus-chart", "<Alt>0" },
    { "win.tree-view::owners", "<Control>1" },
    { "win.tree-view::recorded", "<Control>2" },
    { "win.tree-view::top-down", "<Control>3" },
  };
  MoraineApplication *self = MORAINE_APPLICATION (application);
  static const char *const stored_actions[] = { "group-by", "charge-to", "show-source",
                                                "show-resident" };

  G_APPLICATION_CLASS (moraine_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (MORAINE_APP_ID);

  self->settings = moraine_settings_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (stored_actions); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (self->settings, stored_actions[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (self), accelerators[i][0],
                                           accelerators[i] + 1);
  add_page_accelerators (GTK_APPLICATION (self));
}

static void
finalize (GObject *object)
{
  g_clear_object (&MORAINE_APPLICATION (object)->settings);
  G_OBJECT_CLASS (moraine_application_parent_class)->finalize (object);
}

static void
moraine_application_class_init (MoraineApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  application_class->startup = startup;
  application_class->activate = activate;
  application_class->open = open_files;
  application_class->command_line = run_command_line;
  application_class->local_command_line = parse_locally;
  application_class->handle_local_options = handle_local_options;
}

/* Left to itself, glibc keeps freed trees in the arena of each thread that ever built one. It also
 * gives back the buffers of each frame that is drawn in software, and page faults then take a
 * quarter of the frame. With higher limits, it would keep the memory of large trees as well. */
static void
tune_allocator (void)
{
#ifdef __GLIBC__
  mallopt (M_ARENA_MAX, 1);
  mallopt (M_MMAP_THRESHOLD, 4 << 20);
  mallopt (M_TRIM_THRESHOLD, 24 << 20);
#endif
}

static void
moraine_application_init (MoraineApplication *self)
{
  static const GOptionEntry entries[] = {
    { "compare", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Compare two runs: the old file, then the new"),
      NULL },
    { "record", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Record the program that follows “--”, and watch it"), NULL },
    { "with", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("What to record it with (default: massif)"),
      "massif|heaptrack" },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Show the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };

  tune_allocator ();
  g_application_add_main_option_entries (G_APPLICATION (self), entries);
  g_application_set_option_context_summary (
      G_APPLICATION (self),
      _ ("Opens a window for each profile of Massif or heaptrack, or report of ms_print. "
         "FILE may be a folder, an archive, or - for standard input."));
}

MoraineApplication *
moraine_application_new (void)
{
  return g_object_new (moraine_application_get_type (), "application-id", MORAINE_APP_ID, "flags",
                       G_APPLICATION_SEND_ENVIRONMENT | G_APPLICATION_HANDLES_OPEN |
                           G_APPLICATION_HANDLES_COMMAND_LINE,
                       NULL);
}
