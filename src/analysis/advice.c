#include "analysis/advice.h"

#include <glib/gi18n.h>

#include "analysis/call-path.h"
#include "analysis/estimate.h"
#include "analysis/growth.h"

/* Shares of the largest tree's total from which something is worth a word. */
#define MUCH_HIDDEN 0.2
#define MUCH_CUT 0.25
#define MUCH_WITHOUT_LINES 0.75

#define FEW_TREES 4

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  guint depth_limit;
  guint64 cut;
  guint64 with_lines;
  guint64 without_lines;
} Inspector;

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeLine *node)
{
  Inspector *self = (Inspector *) visitor;

  if (node->bytes == 0)
    return FALSE;
  moraine_call_path_enter (self->call_path, node);
  if (moraine_call_path_is_cut (self->call_path, node->depth, self->depth_limit))
    self->cut += node->bytes;
  return TRUE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Inspector *self = (Inspector *) visitor;
  MoraineOwner owner;
  const MoraineSite *site;

  if (rest == 0 || (owner = moraine_call_path_charge (self->call_path, depth)).depth == 0)
    return;
  site = moraine_sites_get (moraine_call_path_get_sites (self->call_path), owner.label);
  if (!site->is_threshold_row)
    *(site->has_line ? &self->with_lines : &self->without_lines) += rest;
}

static void advise_on_share (GStrvBuilder *advice, const char *format, guint64 part, guint64 whole,
                             double much) G_GNUC_PRINTF (2, 0);

static void
advise_on_share (GStrvBuilder *advice, const char *format, guint64 part, guint64 whole, double much)
{
  g_autofree char *share = moraine_format_share (part, whole);
  g_autofree char *text = g_strdup_printf (format, share);

  if (part > 0 && (double) part >= much * (double) whole)
    g_strv_builder_add (advice, text);
}

static gboolean
advise_on_largest_tree (const MoraineAnalysis *analysis, GStrvBuilder *advice,
                        GCancellable *cancellable, GError **error)
{
  const MoraineProfile *profile = analysis->profile;
  guint index = profile->timeline->largest_tree;
  guint64 total = profile->timeline->totals[index];
  guint64 hidden =
      analysis->owner_table->rows[moraine_timeline_count_trees_before (profile->timeline, index)]
          .below_threshold;
  g_autoptr (MoraineCallPath) call_path =
      moraine_call_path_new (&(MoraineSiteOptions){ analysis->rules, &profile->run }, NULL);
  Inspector inspector = { .visitor = { enter, leave },
                          .call_path = call_path,
                          .depth_limit = moraine_run_get_depth (&profile->run) };

  if (!moraine_profile_walk (profile, index, &inspector.visitor, cancellable, error))
    return FALSE;

  advise_on_share (advice,
                   /* Translators: %s is a percentage */
                   _ ("%s of the largest tree is below the threshold. A lower --threshold, such as "
                      "0.1, shows who owns it."),
                   hidden, total, MUCH_HIDDEN);
  advise_on_share (advice,
                   /* Translators: %s is a percentage */
                   _ ("%s of the largest tree has call stacks that are cut short. A higher --depth "
                      "follows them to main."),
                   inspector.cut, total, MUCH_CUT);
  if (inspector.without_lines > 0 &&
      (double) inspector.without_lines >=
          MUCH_WITHOUT_LINES * (double) (inspector.with_lines + inspector.without_lines))
    g_strv_builder_add (advice, _ ("Most owners have no debug information. Compile with -g, or "
                                   "install debug symbols, to see their source lines."));
  return TRUE;
}

static void
advise_on_timeline (const MoraineProfile *profile, GStrvBuilder *advice)
{
  const MoraineTimeline *timeline = profile->timeline;

  if (timeline->totals[timeline->peak] == 0)
    g_strv_builder_add (
        advice,
        _ ("Massif saw no memory in use. Try --pages-as-heap=yes if the program has its own "
           "allocator or is linked statically, or --trace-children=yes if a script starts it."));
  if (timeline->n_trees == 0)
    g_strv_builder_add (advice, _ ("No snapshot has a call tree, so no owner is known. With "
                                   "--detailed-freq=1 each has one."));
  if (timeline->n_snapshots == 1 && !moraine_run_is_xtree (&profile->run))
    g_strv_builder_add (advice, _ ("There is only one snapshot. For a timeline, use the profile "
                                   "that Massif writes at exit, of up to --max-snapshots."));
  if (timeline->n_trees > 0 && timeline->peak != timeline->largest_tree)
    g_strv_builder_add (advice, _ ("The peak has no call tree, so the largest snapshot with one is "
                                   "shown. With --detailed-freq=1 each has one."));
  if ((timeline->n_trees > 0 && timeline->peak == timeline->largest_tree &&
       timeline->n_trees < FEW_TREES && timeline->n_snapshots > 2 * timeline->n_trees) ||
      moraine_estimate_is_unreliable (timeline))
    g_strv_builder_add (advice, _ ("Few snapshots have a call tree, so most of the chart’s split "
                                   "is estimated. With --detailed-freq=1 each has one."));
}

/* With hardly any trees, the advice on them says it already. */
static void
advise_on_growth (const MoraineAnalysis *analysis, GStrvBuilder *advice)
{
  g_autoptr (GArray) growth = moraine_growth_find (analysis);

  if (analysis->profile->timeline->n_trees >= FEW_TREES &&
      moraine_growth_is_uncertain (analysis, growth))
    g_strv_builder_add (advice, moraine_growth_explain_uncertainty ());
}

GStrv
moraine_advice_find (const MoraineAnalysis *analysis, GCancellable *cancellable, GError **error)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autoptr (GStrvBuilder) advice = g_strv_builder_new ();

  advise_on_timeline (analysis->profile, advice);
  if (timeline->n_trees > 0 && !advise_on_largest_tree (analysis, advice, cancellable, error))
    return NULL;
  advise_on_growth (analysis, advice);
  /* heaptrack, which alone measures in seconds, marks no peak and has no such option. */
  if (timeline->marked_peak == MORAINE_NONE && timeline->n_snapshots > 1 &&
      timeline->unit != MORAINE_TIME_SECONDS && analysis->profile->warnings->len == 0)
    g_strv_builder_add (advice,
                        _ ("Massif marked no peak, which it does only when memory is freed. With "
                           "--detailed-freq=1 the largest snapshot has a tree all the same."));
  return g_strv_builder_end (advice);
}
