/* The window's state, without a display. */
#include "app/state/display.h"

#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gstdio.h>

#include "app/state/query/source-text.h"
#include "model/error.h"
#include "reader/recording-lock.h"
#include "support.h"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

#define ADD(name) g_test_add ("/state/" #name, Fixture, NULL, set_up, test_##name, tear_down)

typedef struct
{
  MoraineState *state;
  const MoraineQuery *query;
  GObject *watcher;
  char *folder;
} Fixture;

static void
note_changes (GObject *watcher, MoraineChanges changes)
{
  g_object_set_data (
      watcher, "changes",
      GUINT_TO_POINTER (GPOINTER_TO_UINT (g_object_get_data (watcher, "changes")) | changes));
}

/* All that has been told since the last call. */
static MoraineChanges
take_changes (Fixture *f)
{
  return GPOINTER_TO_UINT (g_object_steal_data (f->watcher, "changes"));
}

static void
set_grouping (Fixture *f, MoraineGrouping grouping)
{
  g_autoptr (MoraineRules) rules =
      moraine_rules_new (&(MoraineRulesOptions){ .grouping = grouping });

  moraine_inputs_set_rules (f->state->inputs, rules, MORAINE_DEFAULT_BANDS);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->state = moraine_state_new ();
  f->query = moraine_state_get_query (f->state);
  f->watcher = g_object_new (G_TYPE_OBJECT, NULL);
  f->folder = g_dir_make_tmp (NULL, NULL);
  moraine_state_watch (f->state, MORAINE_CHANGED_ANYTHING, G_CALLBACK (note_changes), f->watcher);
  set_grouping (f, MORAINE_GROUP_BY_FUNCTION);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_autoptr (GDir) folder = g_dir_open (f->folder, 0, NULL);
  const char *name;

  g_object_unref (f->watcher);
  g_assert_finalize_object (f->state);
  while ((name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *path = g_build_filename (f->folder, name, NULL);

      g_unlink (path);
    }
  g_assert_cmpint (g_rmdir (f->folder), ==, 0);
  g_free (f->folder);
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

static void
write_file (Fixture *f, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (f->folder, name, NULL);
  FILE *file = fopen (path, "w");

  g_assert_cmpint (fputs (text, file), >=, 0);
  g_assert_cmpint (fclose (file), ==, 0);
}

/* Three trees, in which @owner holds 1, 3 and 2 times @bytes. */
static void
write_profile (Fixture *f, const char *name, const char *owner, guint bytes)
{
  static const guint factors[] = { 1, 3, 2 };
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    {
      guint size = factors[i] * bytes;
      g_autofree char *tree =
          g_strdup_printf ("n2: %u root\n n1: %u 0x1: %s (a.c:1)\n  n0: %u 0x2: main (a.c:2)\n"
                           " n0: 5 0x3: steady (a.c:3)\n",
                           size + 5, size, owner, size);

      test_add_snapshot (text, i, i * 10ULL, size + 5, tree);
    }
  write_file (f, name, text->str);
}

static void
start (Fixture *f, void (*open) (MoraineState *state, const MoraineInput *input), const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (f->folder, name, NULL);

  open (f->state, &(MoraineInput){ .file = file });
}

static gboolean
is_settled (MoraineState *state)
{
  for (MoraineResultId id = 0; id < MORAINE_N_RESULTS; id++)
    if (!moraine_state_get_result (state, id)->is_current)
      return FALSE;
  return moraine_inputs_get_busy_loader (state->inputs) == NULL;
}

static void
settle (Fixture *f)
{
  moraine_state_commit (f->state);
  WAIT_UNTIL (is_settled (f->state));
}

static void
open_profile (Fixture *f, const char *owner, guint bytes)
{
  write_profile (f, "new", owner, bytes);
  start (f, moraine_state_open, "new");
  settle (f);
}

static const MoraineNode *
get_root (Fixture *f)
{
  return &moraine_state_get_tree (f->state)->nodes[0];
}

static void
test_a_file_opens_on_its_peak (Fixture *f, gconstpointer data)
{
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_EMPTY);
  write_profile (f, "new", "load", 100);
  start (f, moraine_state_open, "new");
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_READING);
  settle (f);
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_READY);
  g_assert_true (take_changes (f) & MORAINE_CHANGED_OPENED);
  g_assert_cmpuint (f->query->snapshot, ==, 1);
  g_assert_cmpuint (get_root (f)->bytes, ==, 305);
}

static void
test_a_failure_is_a_status_or_leaves_what_was_open (Fixture *f, gconstpointer data)
{
  write_file (f, "prose", "Dear reader\n");
  start (f, moraine_state_open, "prose");
  settle (f);
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_FAILED);
  g_assert_false (take_changes (f) & MORAINE_CHANGED_FAILURE);

  open_profile (f, "load", 100);
  write_file (f, "new", "Dear reader\n");
  moraine_inputs_reload (f->state->inputs);
  settle (f);
  g_assert_true (take_changes (f) & MORAINE_CHANGED_FAILURE);
  g_assert_nonnull (strstr (f->state->inputs->failure, "not a Massif profile"));
  g_assert_cmpuint (get_root (f)->bytes, ==, 305);
}

static void
test_a_cancelled_file_never_arrives (Fixture *f, gconstpointer data)
{
  write_profile (f, "old", "cancelled", 7);
  start (f, moraine_state_open, "old");
  g_assert_true (moraine_inputs_cancel (f->state->inputs));
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_EMPTY);
  g_assert_false (moraine_inputs_cancel (f->state->inputs));
  open_profile (f, "load", 100);
  g_assert_cmpuint (get_root (f)->bytes, ==, 305);
}

static void
test_regrouping_is_not_cancelled (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  set_grouping (f, MORAINE_GROUP_BY_FILE);
  g_assert_false (moraine_inputs_cancel (f->state->inputs));
  settle (f);
  g_assert_cmpstr (f->query->analysis->bands->bands[0].name, ==, "a.c");

  moraine_inputs_reload (f->state->inputs);
  set_grouping (f, MORAINE_GROUP_BY_FUNCTION);
  g_assert_true (moraine_inputs_cancel (f->state->inputs));
  settle (f);
  g_assert_cmpstr (f->query->analysis->bands->bands[0].name, ==, "load");
}

static void
test_a_reload_keeps_what_was_chosen (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  moraine_choices_set_snapshot (f->state->choices, 2);
  moraine_choices_set_range (f->state->choices, (MoraineRange){ 5, 20 });
  moraine_choices_select_node (f->state->choices, 2);
  settle (f);

  write_profile (f, "new", "load", 1000);
  WAIT_UNTIL (moraine_state_find_stale (f->state));
  moraine_inputs_reload (f->state->inputs);
  settle (f);
  g_assert_false (moraine_state_find_stale (f->state));
  g_assert_cmpuint (get_root (f)->bytes, ==, 2005);
  g_assert_cmpfloat (f->query->range.from, ==, 5);
  g_assert_cmpstr (f->query->selection.function, ==, "main");
  g_assert_cmpuint (f->query->selection.node, ==, 2);
}

static char *
make_ramp (guint n_snapshots)
{
  GString *text = g_string_new (TEST_HEADER);

  for (guint i = 1; i <= n_snapshots; i++)
    {
      g_autofree char *tree = g_strdup_printf ("n1: %u root\n n0: %u 0x1: load (a.c:1)\n", i, i);

      test_add_snapshot (text, i - 1, i, i, tree);
    }
  return g_string_free (text, FALSE);
}

static guint
count_snapshots (Fixture *f)
{
  return f->query->analysis != NULL ? moraine_query_get_timeline (f->query)->n_snapshots : 0;
}

static void
test_a_longer_version_of_the_run_keeps_the_view (Fixture *f, gconstpointer data)
{
  g_autofree char *path = g_build_filename (f->folder, "new", NULL);

  for (guint n = 10; n <= 30; n += 10)
    {
      g_autofree char *text = make_ramp (n);

      g_assert_true (g_file_set_contents (path, text, -1, NULL));
      if (n == 10)
        start (f, moraine_state_open, "new");
      WAIT_UNTIL (count_snapshots (f) == n && is_settled (f->state));
      g_assert_false (moraine_state_find_stale (f->state));
      g_assert_cmpuint (get_root (f)->bytes, ==, n == 30 ? 4 : n);
      if (n == 20)
        {
          moraine_choices_set_snapshot (f->state->choices, 3);
          moraine_choices_set_range (f->state->choices, (MoraineRange){ 2, 6 });
          moraine_choices_select_owner (f->state->choices, "load");
          moraine_state_commit (f->state);
        }
    }
  g_assert_cmpfloat (f->query->range.to, ==, 6);
  g_assert_cmpstr (f->query->selection.owner, ==, "load");
}

static void
test_a_pipe_is_shown_as_it_arrives_and_can_be_stopped (Fixture *f, gconstpointer data)
{
  g_autofree char *text = make_ramp (100);
  g_autoptr (GInputStream) stream = NULL;
  int ends[2];

  g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
  stream = g_unix_input_stream_new (ends[0], TRUE);
  moraine_state_open (f->state, &(MoraineInput){ .stream = stream, .name = "pipe" });
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_READING);
  g_assert_cmpint (write (ends[1], text, strlen (text)), ==, strlen (text));
  WAIT_UNTIL (count_snapshots (f) >= 99 && moraine_state_get_tree (f->state) != NULL);
  g_assert_true (moraine_inputs_cancel (f->state->inputs));
  settle (f);
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_PROVISIONAL);
  g_assert_cmpuint (get_root (f)->bytes, ==, count_snapshots (f));
  close (ends[1]);
}

static void
count_telling (GObject *watcher, MoraineChanges changes)
{
  ++*(guint *) g_object_get_data (watcher, "count");
}

static void
test_an_action_is_told_once (Fixture *f, gconstpointer data)
{
  guint n_tellings = 0;

  open_profile (f, "load", 100);
  take_changes (f);
  g_object_set_data (f->watcher, "count", &n_tellings);
  moraine_state_watch (f->state, MORAINE_CHANGED_ANYTHING, G_CALLBACK (count_telling), f->watcher);
  moraine_choices_set_snapshot (f->state->choices, 2);
  moraine_choices_select_owner (f->state->choices, "load");
  g_assert_cmpuint (n_tellings, ==, 0);
  moraine_state_commit (f->state);
  g_assert_cmpuint (n_tellings, ==, 1);
  g_assert_cmphex (take_changes (f) & (MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_SELECTION), ==,
                   MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_SELECTION);
  settle (f);
}

#define EVENTS "v 10400 3\nX ./demo\nI 1000 100\ns 4 load\ni 1 0 1\nt 1 0\na 64 1\n+ 0\nc a\n"
#define END_OF_EVENTS "+ 0\nc 14\n\n# strings: 1\n# ips: 1\n"

/* Returns the file, with the recorder's lock. */
static int
open_live_events (Fixture *f)
{
  g_autofree char *path = g_build_filename (f->folder, "new", NULL);
  int fd;

  write_file (f, "new", EVENTS);
  fd = open (path, O_WRONLY | O_APPEND);
  moraine_recording_lock_take (fd);
  start (f, moraine_state_open, "new");
  settle (f);
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_LIVE);
  g_assert_cmpuint (f->query->analysis->profile->warnings->len, ==, 0);
  return fd;
}

static void
test_a_heaptrack_file_is_live_until_its_recorder_has_gone (Fixture *f, gconstpointer data)
{
  close (open_live_events (f));
  WAIT_UNTIL (moraine_state_get_stage (f->state) == MORAINE_STAGE_READY);
  g_assert_nonnull (
      strstr (((MoraineWarning *) f->query->analysis->profile->warnings->data)->text, "cut short"));
  g_assert_false (moraine_state_find_stale (f->state));
}

static void
test_one_that_ends_well_is_ready_and_has_not_changed (Fixture *f, gconstpointer data)
{
  int fd = open_live_events (f);

  g_assert_cmpint (write (fd, END_OF_EVENTS, strlen (END_OF_EVENTS)), >, 0);
  close (fd);
  WAIT_UNTIL (moraine_state_get_stage (f->state) == MORAINE_STAGE_READY &&
              f->query->analysis->profile->run.end == MORAINE_END_EXIT);
  settle (f);
  g_assert_cmpuint (get_root (f)->bytes, ==, 200);
  g_assert_false (moraine_state_find_stale (f->state));
}

static void
test_a_baseline_of_counts_can_become_one_without_trees (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  write_file (f, "new", EVENTS END_OF_EVENTS);
  write_file (f, "old", EVENTS "+ 0\n+ 0\n" END_OF_EVENTS);
  start (f, moraine_state_open, "new");
  start (f, moraine_state_compare, "old");
  settle (f);
  moraine_inputs_set_measure (f->state->inputs, MORAINE_MEASURE_ALLOCATIONS);
  settle (f);
  g_assert_cmpint (moraine_query_get_measure (f->query), ==, MORAINE_MEASURE_ALLOCATIONS);

  test_add_snapshot (text, 0, 0, 7, NULL);
  write_file (f, "old", text->str);
  moraine_inputs_reload (f->state->inputs);
  settle (f);
  g_assert_cmpint (moraine_query_get_measure (f->query), ==, MORAINE_MEASURE_BYTES);
  g_assert_cmpuint (f->query->other_run->profile->timeline->totals[0], ==, 7);
}

static void
test_a_baseline_is_compared_and_reloaded (Fixture *f, gconstpointer data)
{
  write_profile (f, "old", "load", 10);
  open_profile (f, "load", 100);
  start (f, moraine_state_compare, "old");
  settle (f);
  g_assert_cmpuint (moraine_display_get_changes (f->state)->nodes[0].before, ==, 35);

  write_profile (f, "old", "load", 2000);
  WAIT_UNTIL (moraine_state_find_stale (f->state));
  moraine_inputs_reload (f->state->inputs);
  settle (f);
  g_assert_false (moraine_state_find_stale (f->state));
  g_assert_cmpuint (moraine_display_get_changes (f->state)->nodes[0].before, ==, 6005);
}

static void
test_a_comparison_ends_with_its_profile (Fixture *f, gconstpointer data)
{
  write_profile (f, "old", "load", 10);
  start (f, moraine_state_open, "missing");
  start (f, moraine_state_compare, "old");
  settle (f);
  g_assert_cmpint (moraine_state_get_stage (f->state), ==, MORAINE_STAGE_FAILED);
  open_profile (f, "load", 100);
  g_assert_null (f->query->baseline.profile);
}

static void
test_only_the_latest_request_is_answered (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  while (g_main_context_iteration (NULL, FALSE))
    ;
  moraine_choices_set_snapshot (f->state->choices, 0);
  moraine_state_commit (f->state);
  /* Until the first answer is waiting in the main loop, which has nothing else to do. */
  while (!g_main_context_pending (NULL))
    g_thread_yield ();
  moraine_choices_set_snapshot (f->state->choices, 2);
  moraine_state_commit (f->state);
  while (!is_settled (f->state))
    {
      g_assert_cmpuint (get_root (f)->bytes, ==, 305);
      g_main_context_iteration (NULL, TRUE);
    }
  g_assert_cmpuint (get_root (f)->bytes, ==, 205);
}

static void
test_a_result_that_finds_another_file_is_an_error (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  write_profile (f, "new", "another", 1000);
  moraine_choices_set_snapshot (f->state->choices, 0);
  settle (f);
  g_assert_error (moraine_state_get_result (f->state, MORAINE_RESULT_TREE)->error, MORAINE_ERROR,
                  MORAINE_ERROR_CHANGED);
  g_assert_null (moraine_state_get_tree (f->state));
  g_assert_true (moraine_state_find_stale (f->state));
}

/* Damage under an owner is found late only in a large file. */
static void
test_damage_that_a_search_meets_is_told (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autofree char *name = g_strnfill (1 << 20, 'f');
  g_autofree char *tree = g_strconcat ("n1: 99 root\n n0: 99 0x1: ", name, " (a.c:1)\n", NULL);
  g_auto (GStrv) warnings = NULL;

  test_add_snapshot (text, 0, 0, 9, "n1: 9 root\n n1: 9 0x1: f (a.c:1)\n  n0: 10 0x2: g (a.c:2)\n");
  for (guint i = 1; i < 34; i++)
    test_add_snapshot (text, i, i, 99, tree);
  write_file (f, "new", text->str);
  start (f, moraine_state_open, "new");
  settle (f);
  moraine_choices_set_search (f->state->choices, "g");
  settle (f);
  warnings = moraine_display_list_warnings (f->state);
  g_assert_nonnull (strstr (warnings[0], ":14: "));
}

static void
test_an_owner_that_the_search_hides_has_no_history (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  moraine_choices_select_node (f->state->choices, 1);
  moraine_choices_set_search (f->state->choices, "steady");
  settle (f);
  g_assert_nonnull (moraine_display_get_chart (f->state).search);
  g_assert_null (moraine_display_get_chart (f->state).history);
}

static void
test_a_split_outlasts_a_reload_and_leads_back (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  moraine_inputs_split (f->state->inputs, "load", MORAINE_SPLIT_CALLERS);
  settle (f);
  write_profile (f, "new", "load", 200);
  moraine_inputs_reload (f->state->inputs);
  settle (f);
  g_assert_cmpstr (f->query->bands->bands[0].name, ==, "main");
  g_assert_cmpuint (get_root (f)->bytes, ==, 600);

  moraine_inputs_unsplit (f->state->inputs, 0);
  settle (f);
  g_assert_cmpuint (get_root (f)->bytes, ==, 605);
  g_assert_cmpstr (f->query->selection.owner, ==, "load");
}

static void
test_hidden_bands_leave_the_chart_and_come_back (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  moraine_choices_hide (f->state->choices, "load");
  settle (f);
  g_assert_cmpuint (f->query->bands->outline.totals[1], ==, 5);
  moraine_choices_show_only (f->state->choices, (const char *[]){ "load", NULL });
  settle (f);
  g_assert_cmpuint (f->query->bands->outline.totals[1], ==, 300);
  moraine_choices_show_only (f->state->choices, NULL);
  moraine_state_commit (f->state);
  g_assert_cmpuint (f->query->bands->outline.totals[1], ==, 305);
}

static void
test_another_program_shows_all_its_bands (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("desc: (none)\ncmd: ./other\ntime_unit: i\n");

  open_profile (f, "load", 100);
  moraine_choices_show_only (f->state->choices, (const char *[]){ "load", NULL });
  open_profile (f, "load", 200);
  g_assert_cmpuint (f->query->bands->outline.totals[1], ==, 600);

  test_add_snapshot (text, 0, 0, 7, "n1: 7 root\n n0: 7 0x1: draw (b.c:1)\n");
  write_file (f, "other", text->str);
  start (f, moraine_state_open, "other");
  settle (f);
  g_assert_cmpuint (f->query->bands->outline.totals[0], ==, 7);
}

static guint64
get_bytes_before (Fixture *f, const char *owner, guint index)
{
  const MoraineBands *bands = f->query->bands;
  guint64 *row = g_newa (guint64, bands->n_bands);

  moraine_bands_get_row (bands->before, index, row);
  return row[moraine_bands_find_name (bands, owner)];
}

static guint
get_colour (Fixture *f, const char *owner)
{
  return f->query->bands->bands[moraine_bands_find_name (f->query->bands, owner)].colour;
}

static void
test_an_owner_keeps_its_colour_in_the_next_run (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  g_assert_cmpuint (get_colour (f, "load"), ==, 0);
  open_profile (f, "load", 1);
  g_assert_cmpstr (moraine_analysis_get_ranked (f->query->analysis, 1), ==, "load");
  g_assert_cmpuint (get_colour (f, "load"), ==, 0);
}

static void
test_an_owner_of_another_build_is_the_same_band (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  write_profile (f, "old", "load.isra.0", 70);
  start (f, moraine_state_compare, "old");
  settle (f);
  g_assert_cmpuint (f->query->bands->n_bands, ==, 2);
  g_assert_cmpuint (get_bytes_before (f, "load", 2), ==, 140);
}

static void
test_hiding_and_splitting_apply_to_both_runs (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  write_profile (f, "old", "load", 70);
  start (f, moraine_state_compare, "old");
  settle (f);
  moraine_choices_hide (f->state->choices, "load");
  settle (f);
  g_assert_cmpuint (f->query->bands->before->outline.totals[2], ==, 5);
  moraine_inputs_split (f->state->inputs, "load", MORAINE_SPLIT_LINES);
  settle (f);
  g_assert_cmpuint (f->query->bands->outline.totals[2], ==, 200);
  g_assert_cmpuint (f->query->bands->before->outline.totals[2], ==, 140);
  moraine_inputs_unsplit (f->state->inputs, 0);
  settle (f);
  g_assert_cmpuint (f->query->bands->before->outline.totals[2], ==, 145);
}

static void
test_two_runs_move_together (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  write_profile (f, "old", "load", 70);
  start (f, moraine_state_compare, "old");
  settle (f);
  g_assert_cmpuint (f->query->baseline.index, ==, 1);
  moraine_choices_set_snapshot (f->state->choices, 2);
  moraine_choices_select_owner (f->state->choices, "load");
  settle (f);
  g_assert_cmpuint (f->query->baseline.index, ==, 2);
  g_assert_cmpuint (get_bytes_before (f, f->query->selection.owner, 2), ==, 140);
  moraine_choices_set_pairing (f->state->choices, MORAINE_PAIR_PEAKS);
  g_assert_cmpuint (f->query->snapshot, ==, 1);
  g_assert_cmpuint (f->query->baseline.index, ==, 1);
  settle (f);
}

static void
test_an_owner_that_has_gone_is_drawn_as_it_was (Fixture *f, gconstpointer data)
{
  open_profile (f, "load", 100);
  write_profile (f, "old", "leak", 70);
  start (f, moraine_state_compare, "old");
  settle (f);
  moraine_choices_select_owner (f->state->choices, "leak");
  settle (f);
  g_assert_cmpuint (get_bytes_before (f, f->query->selection.owner, 2), ==, 140);
}

static void
test_source_is_found_beside_the_profile_or_chosen (Fixture *f, gconstpointer data)
{
  const MoraineResult *result = moraine_state_get_result (f->state, MORAINE_RESULT_SOURCE);
  g_autofree char *other = g_build_filename (f->folder, "b.c", NULL);

  write_file (f, "a.c", "load ();\r\nmain ();\r\n");
  write_file (f, "b.c", "chosen ();\n");
  moraine_choices_set_page (f->state->choices, "tree", MORAINE_NEEDS_TREE | MORAINE_NEEDS_SOURCE);
  open_profile (f, "load", 100);
  g_assert_cmpstr (((MoraineSourceText *) result->value)->text, ==, "load ();\nmain ();");
  g_assert_false (((MoraineSourceText *) result->value)->is_exact);
  g_assert_cmpuint (moraine_display_get_source_line (f->state), ==, 1);

  moraine_choices_choose_source (f->state->choices, other);
  moraine_choices_select_line (f->state->choices, 2);
  settle (f);
  g_assert_cmpstr (((MoraineSourceText *) result->value)->text, ==, "chosen ();");
  g_assert_cmpuint (moraine_series_get (moraine_display_get_chart (f->state).history, 2), ==, 200);
}

static void
record (Fixture *f, const char *script, gboolean compares)
{
  MoraineRecordRequest request = { (char *[]){ "sh", "-c", (char *) script, NULL },
                                   .interval = 0.1 };

  moraine_recording_control_start (f->state->recorded, &request, compares);
  moraine_state_commit (f->state);
  WAIT_UNTIL (!moraine_recording_control_is_running (f->state->recorded));
  g_assert_no_error (f->state->recorded->recording->error);
  WAIT_UNTIL (moraine_inputs_get_listing (f->state->inputs) != NULL &&
              moraine_inputs_get_listing (f->state->inputs)->profiles->len == (compares ? 2 : 3) &&
              is_settled (f->state));
}

static const char *
get_command (Fixture *f)
{
  return f->query->analysis->profile->run.command;
}

/* dd allocates one block of the size that it is given. */
static void
test_a_recording_shows_its_largest_process_and_then_the_same_command (Fixture *f,
                                                                      gconstpointer data)
{
  const char *script =
      "for size in 2M 9M; do dd status=none if=/dev/zero of=/dev/null count=1 bs=$size; done";

  record (f, script, FALSE);
  g_assert_true (g_str_has_suffix (get_command (f), "bs=9M"));

  moraine_inputs_open_listed (f->state->inputs, MORAINE_INPUT_PROFILE, 1);
  settle (f);
  record (f, script, TRUE);
  g_assert_true (g_str_has_suffix (get_command (f), "bs=2M"));
  g_assert_cmpstr (f->query->other_run->profile->run.command, ==, get_command (f));
}

static guint64
get_listed_peak (const MoraineListing *listing, guint index)
{
  return moraine_listing_get (listing, index)->peak.heap;
}

/* Only a file that is not read again can keep its old peak. */
static void
test_a_listing_reads_only_the_files_that_have_changed (Fixture *f, gconstpointer data)
{
  const char *paths[] = { f->folder, NULL };
  g_autofree char *path = g_build_filename (f->folder, "a", NULL);
  g_autoptr (MoraineListing) first = NULL;
  g_autoptr (MoraineListing) second = NULL;
  struct stat status;

  write_profile (f, "a", "load", 200);
  write_profile (f, "b", "load", 10);
  first = moraine_listing_new (&(MoraineListingRequest){ (GStrv) paths }, NULL, NULL);

  g_assert_no_errno (stat (path, &status));
  write_profile (f, "a", "load", 300);
  g_assert_no_errno (
      utimensat (AT_FDCWD, path, (struct timespec[]){ status.st_atim, status.st_mtim }, 0));
  write_profile (f, "b", "load", 100);
  second = moraine_listing_new (&(MoraineListingRequest){ (GStrv) paths, first }, NULL, NULL);
  g_assert_cmpuint (get_listed_peak (second, 0), ==, 605);
  g_assert_cmpuint (get_listed_peak (second, 1), ==, 305);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD (a_file_opens_on_its_peak);
  ADD (a_failure_is_a_status_or_leaves_what_was_open);
  ADD (a_cancelled_file_never_arrives);
  ADD (regrouping_is_not_cancelled);
  ADD (a_reload_keeps_what_was_chosen);
  ADD (a_longer_version_of_the_run_keeps_the_view);
  ADD (a_pipe_is_shown_as_it_arrives_and_can_be_stopped);
  ADD (an_action_is_told_once);
  ADD (a_heaptrack_file_is_live_until_its_recorder_has_gone);
  ADD (one_that_ends_well_is_ready_and_has_not_changed);
  ADD (a_baseline_of_counts_can_become_one_without_trees);
  ADD (a_baseline_is_compared_and_reloaded);
  ADD (a_comparison_ends_with_its_profile);
  ADD (only_the_latest_request_is_answered);
  ADD (a_result_that_finds_another_file_is_an_error);
  ADD (damage_that_a_search_meets_is_told);
  ADD (an_owner_that_the_search_hides_has_no_history);
  ADD (a_split_outlasts_a_reload_and_leads_back);
  ADD (hidden_bands_leave_the_chart_and_come_back);
  ADD (another_program_shows_all_its_bands);
  ADD (an_owner_keeps_its_colour_in_the_next_run);
  ADD (an_owner_of_another_build_is_the_same_band);
  ADD (hiding_and_splitting_apply_to_both_runs);
  ADD (two_runs_move_together);
  ADD (an_owner_that_has_gone_is_drawn_as_it_was);
  ADD (source_is_found_beside_the_profile_or_chosen);
  ADD (a_recording_shows_its_largest_process_and_then_the_same_command);
  ADD (a_listing_reads_only_the_files_that_have_changed);
  return g_test_run ();
}
