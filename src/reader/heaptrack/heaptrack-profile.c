#include "reader/heaptrack/heaptrack-profile.h"

#include "model/maths.h"
#include "model/text.h"
#include "reader/heaptrack/change-sums.h"
#include "reader/heaptrack/stack-walk.h"

/* heaptrack keeps 62 addresses of a stack, of which one may be `operator new`. */
#define DEPTH 61

#define N_SAMPLED_CALLS 20000

/* About how many bytes heaptrack keeps in the program for each node of its stacks. */
#define NODE_SIZE 64

typedef struct
{
  MoraineStackTable *table;
  guint32 n_labels;
  guint32 n_stacks;
  guint32 n_sites;
  GArray *samples;
} Contents;

static void
clear (gpointer data)
{
  Contents *self = data;

  moraine_stack_table_unref (self->table);
  g_array_unref (self->samples);
}

static const MoraineSample *
get_sample (const MoraineProfile *self, guint index)
{
  return &g_array_index (((const Contents *) self->contents)->samples, MoraineSample, index);
}

static GBytes *
get_changes (const MoraineProfile *self, guint index)
{
  MoraineMeasure measure = self->timeline->measure;

  return get_sample (self, index)
      ->changes[!moraine_measure_accumulates (measure) ? MORAINE_SAMPLED_BLOCKS
                : measure == MORAINE_MEASURE_TEMPORARY ? MORAINE_SAMPLED_TEMPORARY
                                                       : MORAINE_SAMPLED_ALLOCATIONS];
}

static inline const MoraineStackSite *
get_site (const MoraineProfile *self, guint32 site)
{
  return moraine_stack_table_get_site (((const Contents *) self->contents)->table, site);
}

static inline gint64
weigh (const MoraineProfile *self, MoraineChangeCursor at)
{
  return moraine_measure_is_count (self->timeline->measure)
             ? at.change
             : at.change * (gint64) get_site (self, at.site)->size;
}

/* The first sample whose changes count. */
static guint
find_start (const MoraineProfile *self)
{
  return moraine_measure_accumulates (self->timeline->measure) ? self->uncounted + 1 : 0;
}

static gboolean
walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor, GCancellable *cancellable,
      GError **error)
{
  const Contents *contents = self->contents;
  g_autofree gint64 *weights = NULL;

  if (visitor == NULL)
    return TRUE;
  weights = g_new0 (gint64, contents->n_stacks + 1);
  for (guint i = find_start (self); i <= self->first + index; i++)
    MORAINE_CHANGES_FOREACH (at, get_changes (self, i))
      weights[get_site (self, at.site)->stack] += weigh (self, at);
  if (!moraine_stack_walk_all (contents->table, contents->n_labels, weights, contents->n_stacks,
                               visitor, cancellable))
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  if (visitor->finish != NULL)
    visitor->finish (visitor, self->first + index);
  return TRUE;
}

/* One key of a survey's visitor. */
typedef struct
{
  guint64 sum;
  guint64 largest;
  guint32 key; /* under which it is tallied */
} Sum;

static inline Sum *
get_sum (GArray *sums, guint32 key)
{
  while (key >= sums->len)
    g_array_append_vals (sums, &(Sum){ .key = sums->len }, 1);
  return &g_array_index (sums, Sum, key);
}

/* A snapshot's changes by key, which are far fewer than by site. @by_key is left at 0. */
static GBytes *
gather_changes (const MoraineProfile *self, MoraineStackKeys *keys, guint index,
                MoraineChangeSums *by_key)
{
  MORAINE_CHANGES_FOREACH (at, get_changes (self, index))
    for (const guint32 *key = moraine_stack_keys_get (keys, get_site (self, at.site)->stack);
         *key != MORAINE_NONE; key++)
      {
        moraine_change_sums_reserve (by_key, *key + 1);
        moraine_change_sums_add (by_key, *key, weigh (self, at));
      }
  return moraine_change_sums_pack (by_key);
}

static void
add_changes (GArray *sums, GBytes *by_key)
{
  MORAINE_CHANGES_FOREACH (at, by_key)
    {
      Sum *sum = get_sum (sums, get_sum (sums, at.site)->key);

      sum->sum += at.change;
      sum->largest = MAX (sum->largest, sum->sum);
    }
}

static int
compare_largest (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const Sum *) b)->largest, ((const Sum *) a)->largest);
}

/* Returns the keys that are kept apart, and leads the others to the visitor's `rest_key`. */
static GArray *
choose_keys (GArray *sums, const MoraineVisitor *visitor)
{
  g_autoptr (GArray) by_size = g_array_copy (sums);
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_array_sort (by_size, compare_largest);
  for (guint i = visitor->most_keys; visitor->most_keys > 0 && i < by_size->len; i++)
    if (g_array_index (by_size, Sum, i).key > visitor->rest_key)
      get_sum (sums, g_array_index (by_size, Sum, i).key)->key = visitor->rest_key;
  for (guint32 key = 0; key < sums->len; key++)
    {
      get_sum (sums, key)->sum = 0;
      if (get_sum (sums, key)->key == key)
        g_array_append_val (chosen, key);
    }
  return chosen;
}

void
moraine_heaptrack_profile_init_keys (const MoraineProfile *self, MoraineStackKeys *keys,
                                     MoraineVisitor *visitor)
{
  const Contents *contents = self->contents;

  moraine_stack_keys_init (keys, contents->table, contents->n_stacks, visitor);
}

/* A first round judges each stack once, and finds the largest keys. The second tallies those. */
static gboolean
survey (const MoraineProfile *self, MoraineSurvey *survey, const MoraineReadOptions *options,
        GError **error)
{
  g_auto (MoraineStackKeys) keys = { 0 };
  g_autoptr (GArray) sums = g_array_new (FALSE, FALSE, sizeof (Sum));
  g_autoptr (GArray) chosen = NULL;
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_auto (MoraineChangeSums) by_key = { 0 };
  guint start = find_start (self);
  guint end = self->first + self->timeline->n_snapshots;
  MoraineVisitor *visitor;

  moraine_survey_clear (survey);
  visitor = moraine_survey_get_visitor (survey, 0, &self->run);
  moraine_heaptrack_profile_init_keys (self, &keys, visitor);
  for (guint index = start; index < end; index++)
    {
      if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
        return FALSE;
      g_ptr_array_add (changes, gather_changes (self, &keys, index, &by_key));
      add_changes (sums, changes->pdata[index - start]);
    }

  chosen = choose_keys (sums, visitor);
  for (guint index = 0; index < end; index++)
    {
      if (index >= start)
        add_changes (sums, changes->pdata[index - start]);
      if (index < self->first)
        continue;
      moraine_tally_reset (&visitor->tally);
      for (guint i = 0; i < chosen->len; i++)
        moraine_tally_add (&visitor->tally, g_array_index (chosen, guint32, i),
                           get_sum (sums, g_array_index (chosen, guint32, i))->sum);
      visitor->finish (visitor, index);
    }
  return TRUE;
}

typedef struct
{
  gint64 count;
  gint64 floor;
  guint32 parts;
} Pile;

/* Goes back from the snapshot at @last, and notes each part of the run in which a stack's floor
 * rose. */
static void
trace_piles (const MoraineProfile *self, guint last, Pile *piles)
{
  guint64 n_allocations = get_sample (self, last)->totals[MORAINE_MEASURE_ALLOCATIONS] + 1;

  for (guint i = last; i > 0; i--)
    {
      GBytes *changes = get_sample (self, i)->changes[MORAINE_SAMPLED_BLOCKS];
      guint part = get_sample (self, i)->totals[MORAINE_MEASURE_ALLOCATIONS] * MORAINE_N_PARTS /
                   n_allocations;

      MORAINE_CHANGES_FOREACH (at, changes)
        piles[get_site (self, at.site)->stack].count -= at.change;
      MORAINE_CHANGES_FOREACH (at, changes)
        {
          Pile *pile = &piles[get_site (self, at.site)->stack];

          pile->parts |= (guint32) (pile->count < pile->floor) << part;
          pile->floor = MIN (pile->floor, pile->count);
        }
    }
}

static GArray *
list_blocks (const MoraineProfile *self, guint index, MoraineVisitor *visitor, gboolean with_parts)
{
  const Contents *contents = self->contents;
  GArray *all = g_array_new (FALSE, FALSE, sizeof (MoraineBlocks));
  g_autofree Pile *piles = g_new0 (Pile, contents->n_stacks + 1);
  g_auto (MoraineChangeSums) counts = { 0 };
  g_auto (MoraineStackKeys) keys = { 0 };

  moraine_heaptrack_profile_init_keys (self, &keys, visitor);
  moraine_change_sums_reserve (&counts, contents->n_sites);
  for (guint i = 0; i <= self->first + index; i++)
    moraine_change_sums_add_packed (&counts, get_sample (self, i)->changes[MORAINE_SAMPLED_BLOCKS]);
  for (guint32 site = 0; with_parts && site < contents->n_sites; site++)
    if (counts.sums[site] > 0)
      piles[get_site (self, site)->stack].floor = piles[get_site (self, site)->stack].count +=
          counts.sums[site];
  if (with_parts)
    trace_piles (self, self->first + index, piles);
  for (guint32 site = 0; site < contents->n_sites; site++)
    if (counts.sums[site] > 0)
      {
        guint32 stack = get_site (self, site)->stack;
        MoraineBlocks blocks = { get_site (self, site)->size, (guint64) counts.sums[site],
                                 *moraine_stack_keys_get (&keys, stack), piles[stack].parts };

        if (blocks.key != MORAINE_NONE)
          g_array_append_val (all, blocks);
      }
  return all;
}

static const MoraineProfileKind kind = { walk, survey, clear, list_blocks,
                                         .surveys_at_once = TRUE };

static void
add_label (MoraineLayout *layout, const MoraineStackTable *table, guint32 number,
           gboolean is_caller)
{
  const MoraineStackLabel *label = moraine_stack_table_get_label (table, number);

  moraine_layout_add (layout, label->text, label->length, is_caller);
}

static MoraineLayout *
make_layout (const MoraineStackTable *table)
{
  MoraineLayout *layout = moraine_layout_new ();

  for (guint32 label = 1; label < table->labels.n; label++)
    add_label (layout, table, label,
               moraine_stack_table_get_label (table, label - 1)->n_further > 0);
  for (guint32 i = 1; i < table->nodes.n; i += table->nodes.n / N_SAMPLED_CALLS + 1)
    {
      MoraineStackNode node = moraine_stack_table_get_node (table, i, FALSE);

      if (node.caller == 0)
        continue;
      add_label (layout, table,
                 node.label + moraine_stack_table_get_label (table, node.label)->n_further, FALSE);
      add_label (layout, table, moraine_stack_table_get_node (table, node.caller, FALSE).label,
                 TRUE);
    }
  moraine_layout_finish (layout);
  return layout;
}

void
moraine_heaptrack_profile_fill (MoraineProfile *self, MoraineReplay *replay)
{
  MoraineStackTable *table = replay->frames.table;
  Contents *contents = g_atomic_rc_box_new (Contents);
  GArray *snapshots = g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot));

  *contents = (Contents){ moraine_stack_table_ref (table), table->labels.n, table->stacks.n,
                          table->sites.n, moraine_sampler_list (replay->sampler) };
  self->kind = &kind;
  self->contents = contents;
  moraine_run_clear (&self->run);
  self->run = (MoraineRun){
    .command = moraine_text_clean_lines (replay->command->str, replay->command->len),
    .options = g_strdup (""),
    .ignored = g_strdup (""),
    .known_leaks = g_strdupv ((GStrv) replay->known_leaks->pdata),
    .engine = MORAINE_ENGINE_HEAPTRACK,
    .time_unit = MORAINE_TIME_MILLISECONDS,
    .depth = DEPTH,
    .has_fixed_depth = TRUE,
    .has_every_tree = TRUE,
    .has_counts = TRUE,
    .has_every_stack = TRUE,
    .end = moraine_replay_judge_end (replay),
    .blind_spots = replay->blind_spots | (replay->is_attached ? MORAINE_BLIND_START_MISSING : 0),
    .was_recorded = replay->was_recorded,
    .layout = make_layout (table),
  };

  /* heaptrack alone loses its last piece when the program does not exit. */
  if (self->run.end == MORAINE_END_KILLED && !self->run.was_recorded)
    self->run.blind_spots |= MORAINE_BLIND_END_MISSING;

  self->totals = g_array_new (FALSE, FALSE, sizeof (MoraineTotals));
  for (guint i = 0; i < contents->samples->len; i++)
    {
      const MoraineSample *sample = &g_array_index (contents->samples, MoraineSample, i);
      MoraineSnapshot snapshot = { i, sample->time, .resident = sample->resident,
                                   .tables =
                                       (guint32) ((guint64) sample->n_nodes * NODE_SIZE / 1024),
                                   .n_nodes =
                                       1 + MIN (replay->frames.n_frames, MORAINE_MAX_NODES) };

      g_array_append_val (snapshots, snapshot);
      g_array_append_vals (self->totals, sample->totals, 1);
    }
  moraine_profile_apply_totals (self, NULL, snapshots, MORAINE_MEASURE_BYTES);
}
