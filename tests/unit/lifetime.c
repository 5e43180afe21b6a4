/* Opens, cancels and closes windows, and counts the objects that are left. */
#include "app/application.h"
#include "app/views/pages.h"

#define N_WINDOWS 100

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib makes its table of quarks before main(), and drops it on purpose when it outgrows it. */
__attribute__ ((used, section (".preinit_array"))) static void (*const before_libraries) (void) =
    __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif

static void
count_down (gpointer count, GObject *object)
{
  --*(guint *) count;
}

static void
track (gpointer object, guint *count)
{
  ++*count;
  g_object_weak_ref (object, count_down, count);
}

static gboolean
is_reading (MoraineState *state)
{
  for (MoraineResultId id = 0; id < MORAINE_N_RESULTS; id++)
    if (!moraine_state_get_result (state, id)->is_current)
      return TRUE;
  return FALSE;
}

static guint
count_pages (void)
{
  guint n = 1;

  while (moraine_pages[n].name != NULL)
    n++;
  return n;
}

/* Of each four rounds, one is closed at once, one cancelled, and two use the same page: one until
 * all is read, and one not. */
static void
use_window (MoraineApplication *application, guint round, guint *n_alive)
{
  g_autoptr (GFile) sample = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "..", "data", "sample", "service.massif", NULL));
  const char *both[] = { g_file_peek_path (sample),
                         g_test_get_filename (G_TEST_DIST, "fixtures", "service-fixed.out", NULL),
                         NULL };
  const MorainePage *page = &moraine_pages[round / 4 % count_pages ()];
  MoraineWindow *window = moraine_application_new_window (application);
  MoraineState *state = moraine_window_get_state (window);
  const MoraineQuery *query = moraine_state_get_query (state);

  track (window, n_alive);
  track (state, n_alive);
  if (page->needs & MORAINE_NEEDS_LISTING)
    moraine_state_open_all (state, both);
  else
    moraine_state_open (state, &(MoraineInput){ .file = sample });
  if (round % 20 == 0 || round % 20 == 14)
    gtk_window_present (GTK_WINDOW (window));

  if (round % 4 == 1)
    {
      moraine_inputs_cancel (state->inputs);
      moraine_state_commit (state);
    }
  else if (round % 2 == 0)
    {
      while (moraine_state_get_tree (state) == NULL)
        g_main_context_iteration (NULL, TRUE);

      moraine_choices_set_search (state->choices, "cache");
      moraine_state_commit (state);
      moraine_pages_choose (state, page->name);
      g_assert_cmpstr (query->page, ==, page->name);
      moraine_inputs_set_baseline (state->inputs, query->analysis->profile,
                                   moraine_query_get_timeline (query)->trees[0]);
      moraine_state_commit (state);
      moraine_choices_select_node (state->choices, 2);
      moraine_state_commit (state);
      while (round % 4 == 0 && is_reading (state))
        g_main_context_iteration (NULL, TRUE);
    }
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_windows_leave_nothing_behind (void)
{
  g_autoptr (MoraineApplication) application = moraine_application_new ();
  gint64 deadline;
  guint n_alive = 0;

  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  /* GTK 4.8 itself leaks a date whenever it saves the list of recent files. */
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-enabled", FALSE, NULL);
  for (guint round = 0; round < N_WINDOWS; round++)
    use_window (application, round, &n_alive);

  deadline = g_get_monotonic_time () + 30 * G_TIME_SPAN_SECOND;
  while (g_main_context_iteration (NULL, FALSE) ||
         (n_alive > 0 && g_get_monotonic_time () < deadline))
    ;
  g_assert_cmpuint (n_alive, ==, 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *schemas = g_build_filename (g_getenv ("MORAINE_BUILD"), "src", "app", NULL);

  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lifetime/windows-leave-nothing-behind", test_windows_leave_nothing_behind);
  return g_test_run ();
}
