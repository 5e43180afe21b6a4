#include "analysis/findings/advice.h"

#include "analysis/findings/resident.h"
#include <glib/gi18n.h>

#include "analysis/bands/estimate.h"
#include "analysis/findings/growth-words.h"
#include "analysis/findings/unseen-heap.h"
#include "analysis/owners/call-path.h"
#include "analysis/owners/name.h"

/* Shares of the largest tree's total from which something is worth a word. */
#define MUCH_HIDDEN 0.2
#define MUCH_CUT 0.25
#define MUCH_WITHOUT_LINES 0.75

/* Overhead is worth a word from this share of the peak and this size. */
#define MUCH_OVERHEAD 0.5
#define MUCH_OVERHEAD_BYTES ((guint64) 1024 * 1024)

/* The resident size is far above the heap from this multiple of it, and this much more. */
#define MUCH_RESIDENT 4
#define MUCH_RESIDENT_BYTES ((guint64) 32 * 1024 * 1024)

#define FEW_TREES 4
#define MASSIFS_MOST_DEPTH 200

#define SHELLS "(ba|da|a|z|k|c|tc|fi)?sh"

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  GRegex *shell;     /* matches the frames of one */
  guint depth_limit; /* 0 if no option could raise it */
  guint64 cut;
  guint64 with_lines;
  guint64 without_lines;
  guint64 in_shell;
} Inspector;

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Inspector *self = (Inspector *) visitor;
  MoraineOwner owner;
  const MoraineSite *site;

  if (rest == 0 || (owner = moraine_call_path_charge (self->call_path, depth)).depth == 0)
    return;
  site = moraine_sites_get (&self->call_path->sites, owner.label);
  if (!site->is_threshold_row)
    *(site->has_line ? &self->with_lines : &self->without_lines) += rest;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Inspector *self = (Inspector *) visitor;
  gboolean is_settled;

  if (node->bytes == 0)
    return FALSE;
  is_settled = moraine_call_path_enter (self->call_path, node)->is_settled;
  if (self->depth_limit > 0 &&
      moraine_call_path_is_cut (self->call_path, node->depth, self->depth_limit))
    self->cut += node->bytes;
  if (node->depth == 1 &&
      g_regex_match_full (self->shell, node->label, (gssize) node->length, 0, 0, NULL, NULL))
    self->in_shell += node->bytes;
  if (!is_settled || self->depth_limit > 0)
    return TRUE;
  leave (visitor, node->depth, node->bytes);
  return FALSE;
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

static void
advise_on_threshold (const MoraineRun *run, guint64 hidden, guint64 total, GStrvBuilder *advice)
{
  double threshold = run->threshold;

  if (threshold > MORAINE_RECORDERS_THRESHOLD)
    advise_on_share (
        advice,
        /* Translators: %s is a percentage */
        _ ("%s of the largest tree is below the threshold. A lower --threshold, such as "
           "0.1, shows who owns it."),
        hidden, total, MUCH_HIDDEN);
  else if (threshold > 0)
    advise_on_share (advice,
                     /* Translators: %s is a percentage */
                     _ ("%s of the largest tree is below the threshold. With --threshold=0 all of "
                        "it has an owner."),
                     hidden, total, MUCH_HIDDEN);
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
  g_autoptr (GRegex) shell = g_regex_new ("\\(in /(usr/)?bin/" SHELLS "\\)$", G_REGEX_RAW, 0, NULL);
  Inspector inspector = {
    .visitor = { enter, leave, .skips_unnamed = profile->run.has_fixed_depth },
    .shell = shell,
    .call_path = call_path,
    .depth_limit = profile->run.has_fixed_depth || profile->run.depth >= MASSIFS_MOST_DEPTH
                       ? 0
                       : profile->run.depth
  };

  if (!moraine_profile_walk (profile, index, &inspector.visitor, cancellable, error))
    return FALSE;

  if (inspector.in_shell > 0 ||
      g_regex_match_simple ("^(\\S*/)?" SHELLS "( |$)", profile->run.command, 0, 0))
    {
      g_strv_builder_add (
          advice, profile->run.was_recorded
                      ? _ ("This is the profile of a shell. Each program that it starts "
                           "has a file of its own, unless children were left out.")
                      : _ ("This is the profile of a shell, not of the programs that it "
                           "starts. Massif can follow those: “moraine-cli record” writes a "
                           "profile for each, and so does Valgrind’s --trace-children=yes."));
      return TRUE;
    }
  advise_on_threshold (&profile->run, hidden, total, advice);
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
advise_on_trees (const MoraineTimeline *timeline, GStrvBuilder *advice)
{
  gboolean peak_has_tree = timeline->peak == timeline->largest_tree;

  if (timeline->n_trees == 0)
    g_strv_builder_add (advice, _ ("No snapshot has a call tree, so no owner is known. With "
                                   "--detailed-freq=1 each has one."));
  else if (!peak_has_tree)
    g_strv_builder_add (advice, _ ("The peak has no call tree, so the largest snapshot with one is "
                                   "shown. With --detailed-freq=1 each has one."));
  if ((peak_has_tree && timeline->n_trees < FEW_TREES &&
       timeline->n_snapshots > 2 * timeline->n_trees) ||
      moraine_estimate_is_unreliable (timeline))
    g_strv_builder_add (advice, _ ("Few snapshots have a call tree, so most of the chart’s split "
                                   "is estimated. With --detailed-freq=1 each has one."));
}

static void
advise_on_overhead (const MoraineTimeline *timeline, GStrvBuilder *advice)
{
  guint64 overhead = timeline->snapshots[timeline->peak].extra;

  if (overhead >= MUCH_OVERHEAD_BYTES)
    advise_on_share (advice,
                     /* Translators: %s is a percentage */
                     _ ("%s of the peak is allocator overhead. Either the blocks are very small, "
                        "or realloc shrank them, as Rust’s shrink_to_fit does. Valgrind then keeps "
                        "the old size, where a real allocator frees the rest."),
                     overhead, timeline->totals[timeline->peak], MUCH_OVERHEAD);
}

static void
advise_on_resident_size (const MoraineProfile *profile, GStrvBuilder *advice)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autofree char *trend = moraine_resident_explain (moraine_resident_find (profile));
  MoraineLargestParts largest = moraine_timeline_measure_parts (timeline);
  g_autofree char *size = moraine_format_size (largest.resident);
  g_autofree char *text = g_strdup_printf (
      /* Translators: %s is a size */
      _ ("The resident size reaches %s, far above the heap. The rest is code, stacks, mapped "
         "memory, freed blocks that the allocator keeps, and heaptrack’s own tables. Massif’s "
         "--pages-as-heap shows who maps it."),
      size);

  if (trend != NULL)
    g_strv_builder_add (advice, trend);
  else if (timeline->measure == MORAINE_MEASURE_BYTES &&
           largest.resident / MUCH_RESIDENT >= largest.heap &&
           largest.resident - largest.heap >= MUCH_RESIDENT_BYTES)
    g_strv_builder_add (advice, text);
}

static void
advise_on_timeline (const MoraineProfile *profile, GStrvBuilder *advice)
{
  const MoraineTimeline *timeline = profile->timeline;
  const MoraineRun *run = &profile->run;
  gboolean is_empty = timeline->totals[timeline->peak] == 0;

  if (!run->has_every_tree)
    advise_on_trees (timeline, advice);
  if (timeline->n_snapshots == 1 && !is_empty && !run->was_recorded)
    g_strv_builder_add (advice, _ ("There is only one snapshot. For a timeline, use the profile "
                                   "that Massif writes at exit, of up to --max-snapshots."));
  if (timeline->marked_peak == MORAINE_NONE && timeline->n_snapshots > 1 && !is_empty &&
      timeline->n_trees < timeline->n_snapshots && !run->has_every_tree)
    g_strv_builder_add (advice,
                        _ ("Massif marked no peak, which it does only when memory is freed. With "
                           "--detailed-freq=1 the largest snapshot has a tree all the same."));
  advise_on_overhead (timeline, advice);
  advise_on_resident_size (profile, advice);
}

static void
advise_on_pages (const MoraineAnalysis *analysis, GStrvBuilder *advice)
{
  if (moraine_analysis_has_owner (analysis, MORAINE_NAME_THREAD_ARENAS))
    g_strv_builder_add (advice, _ ("malloc reserves 64 MiB for each thread, which hides who then "
                                   "uses it. Record with MALLOC_ARENA_MAX=1 in the environment."));
  g_strv_builder_add (
      advice, _ ("Massif counts the pages that are mapped, whether or not the program has touched "
                 "them. For the resident size, use “moraine-cli record --with=heaptrack”."));
}

static gboolean
names_no_frame (const MoraineAnalysis *analysis)
{
  for (guint band = 0; band < analysis->bands->n_bands; band++)
    if (!moraine_name_is_group (analysis->bands->bands[band].name))
      return FALSE;
  return TRUE;
}

static gboolean
has_lost_text (const MoraineProfile *profile)
{
  for (guint i = 0; i < profile->warnings->len; i++)
    if (g_array_index (profile->warnings, MoraineWarning, i).data_lost)
      return TRUE;
  return FALSE;
}

/* With hardly any trees, the advice on them says it already. The recorder's options need none. */
static void
advise_on_growth (const MoraineAnalysis *analysis, GStrvBuilder *advice)
{
  g_autoptr (GArray) growth = moraine_growth_find (analysis);

  moraine_growth_words_advise (analysis, growth, advice);
  if (analysis->profile->timeline->n_trees >= FEW_TREES && !analysis->profile->run.was_recorded &&
      moraine_growth_is_uncertain (growth))
    g_strv_builder_add (advice, moraine_growth_words_for_doubt (analysis->profile));
}

/* What a piece or a damaged file lacks is no fault of the recording. */
GStrv
moraine_advice_find (const MoraineAnalysis *analysis, GCancellable *cancellable, GError **error)
{
  const MoraineProfile *profile = analysis->profile;
  gboolean has_timeline = !profile->run.is_one_moment && !has_lost_text (profile);
  g_autoptr (GStrvBuilder) advice = g_strv_builder_new ();
  const char *unseen;

  if (profile->run.is_converted)
    {
      if (names_no_frame (analysis))
        g_strv_builder_add (
            advice, _ ("This export of heaptrack holds no call paths; its versions 1.4 and 1.5 "
                       "write none. Open heaptrack’s own file instead."));
      return g_strv_builder_end (advice);
    }
  if (has_timeline &&
      (unseen = moraine_unseen_heap_explain (analysis->profile, analysis->rules, TRUE)) != NULL)
    g_strv_builder_add (advice, unseen);
  if (profile->run.ignores_heap)
    return g_strv_builder_end (advice);

  if (has_timeline)
    advise_on_timeline (profile, advice);
  if (profile->timeline->n_trees > 0 &&
      !advise_on_largest_tree (analysis, advice, cancellable, error))
    return NULL;
  if (has_timeline)
    advise_on_growth (analysis, advice);
  if (profile->run.has_pages)
    advise_on_pages (analysis, advice);
  return g_strv_builder_end (advice);
}
