/* Uses a real window of 1920×1080 on one profile, and prints how long each step took to reach
 * the screen, a "name seconds" line each. With a second argument it stops after opening. */
#include <stdio.h>
#include <sys/resource.h>

#include "app/application.h"
#include "app/state/navigation.h"
#include "app/state/settings.h"
#include "app/window.h"

#define N_FRAMES 60
#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

typedef struct
{
  GtkWidget *window;
  MoraineState *state;
  const MoraineQuery *query;
  guint n_frames;
  gint64 frame_start;
  gint64 frame_cost;
} Bench;

static gpointer
get (const Bench *bench, MoraineResultId id)
{
  return moraine_state_get_result (bench->state, id)->value;
}

static void
report (const char *name, gint64 microseconds)
{
  printf ("%s %f\n", name, (double) microseconds / 1e6);
}

static void
on_before_paint (Bench *bench)
{
  bench->frame_start = g_get_monotonic_time ();
}

static void
on_after_paint (Bench *bench)
{
  bench->frame_cost = g_get_monotonic_time () - bench->frame_start;
  bench->n_frames++;
}

/* Waits for the next frame, and returns the time since @start. */
static gint64
paint (Bench *bench, gint64 start)
{
  guint seen = bench->n_frames;

  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (bench->window),
                                 GDK_FRAME_CLOCK_PHASE_PAINT);
  WAIT_UNTIL (bench->n_frames > seen);
  return g_get_monotonic_time () - start;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
report_median (const char *name, gint64 *times, guint n)
{
  qsort (times, n, sizeof *times, compare_times);
  report (name, times[n / 2]);
}

static gboolean
is_exact (const Bench *bench)
{
  return moraine_inputs_get_busy_loader (bench->state->inputs) == NULL &&
         moraine_state_get_result (bench->state, MORAINE_RESULT_HISTORY)->is_current &&
         moraine_state_get_result (bench->state, MORAINE_RESULT_MATCHES)->is_current;
}

/* Reports when there is first something to see, and then when it is exact. */
static void
report_pass (Bench *bench, const char *name, gint64 start)
{
  g_autofree char *first = g_strconcat (name, "-first", NULL);

  report (first, paint (bench, start));
  WAIT_UNTIL (is_exact (bench));
  report (name, paint (bench, start));
}

static void
measure_opening (Bench *bench, gint64 start, gboolean only_until_usable)
{
  gtk_window_present (GTK_WINDOW (bench->window));
  g_object_connect (gtk_widget_get_frame_clock (bench->window), "swapped-signal::before-paint",
                    on_before_paint, bench, "swapped-signal-after::after-paint", on_after_paint,
                    bench, NULL);
  WAIT_UNTIL (moraine_state_get_tree (bench->state) != NULL);
  report ("usable", paint (bench, start));
  if (only_until_usable)
    return;
  WAIT_UNTIL (is_exact (bench) &&
              moraine_state_get_result (bench->state, MORAINE_RESULT_TREE)->is_current);
  report ("open", paint (bench, start));
  WAIT_UNTIL (get (bench, MORAINE_RESULT_GROWTH) != NULL);
}

static void
measure_trees (Bench *bench)
{
  const MoraineQuery *query = bench->query;
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  guint n = MIN (timeline->n_trees, 200);
  g_autofree gint64 *times = g_new0 (gint64, n);

  for (guint i = 0; i < n; i++)
    {
      g_autoptr (MoraineTree) earlier = moraine_tree_ref (moraine_state_get_tree (bench->state));
      gint64 start = g_get_monotonic_time ();
      guint index = timeline->trees[(gsize) i * timeline->n_trees / n];
      gboolean moves = index != moraine_query_get_moment (query).index;

      moraine_choices_set_snapshot (bench->state->choices, index);
      moraine_state_commit (bench->state);
      WAIT_UNTIL (!moves || moraine_state_get_tree (bench->state) != earlier);
      times[i] = paint (bench, start);
    }
  report_median ("select", times, n);
  report ("select-slowest", times[n - 1]);
  moraine_choices_set_snapshot (bench->state->choices, timeline->largest_tree);
  moraine_state_commit (bench->state);
}

/* It ends with the bytes in use again. */
static void
measure_measures (Bench *bench)
{
  for (guint i = 1; i <= MORAINE_N_MEASURES && moraine_query_has_counts (bench->query); i++)
    {
      MoraineMeasure measure = i % MORAINE_N_MEASURES;
      gint64 start = g_get_monotonic_time ();

      moraine_inputs_set_measure (bench->state->inputs, measure);
      moraine_state_commit (bench->state);
      WAIT_UNTIL (moraine_query_get_measure (bench->query) == measure &&
                  moraine_state_get_tree (bench->state) != NULL);
      report (moraine_measure_names[measure], paint (bench, start));
      WAIT_UNTIL (get (bench, MORAINE_RESULT_ADVICE) != NULL &&
                  get (bench, MORAINE_RESULT_OFFER) != NULL);
    }
}

static void
measure_frames (Bench *bench, const char *name)
{
  gint64 times[N_FRAMES];

  for (guint i = 0; i < N_FRAMES; i++)
    {
      moraine_navigation_zoom (bench->state, 1.005, bench->query->range.to / 2);
      moraine_state_commit (bench->state);
      paint (bench, 0);
      times[i] = bench->frame_cost;
    }
  report_median (name, times, N_FRAMES);
}

static void
measure_passes (Bench *bench, GSettings *settings)
{
  const MoraineQuery *query = bench->query;
  g_autoptr (MoraineAnalysis) earlier = moraine_analysis_ref (query->analysis);
  gint64 start = g_get_monotonic_time ();

  moraine_inputs_split (bench->state->inputs, query->analysis->bands->bands[0].name,
                        MORAINE_SPLIT_CALLERS);
  moraine_state_commit (bench->state);
  WAIT_UNTIL (query->analysis != earlier);
  report_pass (bench, "split", start);
  moraine_inputs_unsplit (bench->state->inputs, 0);
  moraine_state_commit (bench->state);

  start = g_get_monotonic_time ();
  g_settings_set_enum (settings, "group-by", MORAINE_GROUP_BY_LINE);
  WAIT_UNTIL (query->analysis != earlier);
  report_pass (bench, "regroup", start);

  for (MoraineTreeKind view = MORAINE_TREE_OWNERS; view <= MORAINE_TREE_TOP_DOWN; view += 2)
    {
      g_autoptr (MoraineTree) other = view != query->tree_kind
                                          ? moraine_tree_ref (moraine_state_get_tree (bench->state))
                                          : NULL;

      moraine_choices_set_tree_kind (bench->state->choices, view);
      moraine_state_commit (bench->state);
      WAIT_UNTIL (moraine_state_get_tree (bench->state) != other &&
                  get (bench, MORAINE_RESULT_GROWTH) != NULL);
      start = g_get_monotonic_time ();
      moraine_choices_select_node (bench->state->choices,
                                   MIN (2, moraine_state_get_tree (bench->state)->n_nodes - 1));
      moraine_state_commit (bench->state);
      WAIT_UNTIL (get (bench, MORAINE_RESULT_HISTORY) != NULL || is_exact (bench));
      report_pass (bench, view == MORAINE_TREE_OWNERS ? "history" : "top-down-history", start);
    }

  moraine_choices_select_owner (bench->state->choices, NULL);
  moraine_state_commit (bench->state);
  start = g_get_monotonic_time ();
  moraine_choices_set_search (bench->state->choices, "matches nothing, so every line is read");
  moraine_state_commit (bench->state);
  WAIT_UNTIL (get (bench, MORAINE_RESULT_MATCHES) != NULL);
  report_pass (bench, "search", start);
}

int
main (int argc, char **argv)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (MoraineApplication) application = moraine_application_new ();
  g_autoptr (GSettings) settings = moraine_settings_new ();
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[1]);
  MoraineWindow *window;
  struct rusage usage;
  Bench bench;

  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_settings_set (settings, "window-size", "(ii)", 1920, 1080);
  window = moraine_application_new_window (application);
  bench = (Bench){ GTK_WIDGET (window), moraine_window_get_state (window) };
  bench.query = moraine_state_get_query (bench.state);
  moraine_state_open (bench.state, &(MoraineInput){ .file = file });

  measure_opening (&bench, start, argc > 2);
  if (argc == 2)
    {
      measure_frames (&bench, "frame");
      measure_trees (&bench);
      getrusage (RUSAGE_SELF, &usage);
      printf ("mebibytes %ld\n", usage.ru_maxrss / 1024);
      measure_measures (&bench);
      measure_passes (&bench, settings);

      moraine_choices_set_search (bench.state->choices, NULL);
      moraine_state_commit (bench.state);
      moraine_state_compare (bench.state, &(MoraineInput){ .file = file });
      WAIT_UNTIL (get (&bench, MORAINE_RESULT_OUTCOME) != NULL &&
                  moraine_state_get_result (bench.state, MORAINE_RESULT_TREE)->is_current);
      measure_frames (&bench, "compared-frame");
    }
  return 0;
}
