#include "reader/heaptrack/heaptrack-profile.h"

#include "model/safe-text.h"
#include "reader/heaptrack/stack-keys.h"
#include "reader/heaptrack/stack-walk.h"
#include "reader/heaptrack/weight-changes.h"

/* heaptrack keeps 62 addresses of a stack, of which one may be `operator new`. */
#define DEPTH 61

#define N_SAMPLED_CALLS 20000

typedef struct
{
  MoraineStackTable *table;
  guint32 n_labels;
  guint32 n_stacks;
  GArray *samples;
} Contents;

static void
clear (gpointer data)
{
  Contents *self = data;

  moraine_stack_table_unref (self->table);
  g_array_unref (self->samples);
}

static GBytes *
get_changes (const MoraineProfile *self, guint index)
{
  return g_array_index (((const Contents *) self->contents)->samples, MoraineSample, index)
      .changes[self->timeline->measure];
}

static gboolean
walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor, GCancellable *cancellable,
      GError **error)
{
  const Contents *contents = self->contents;
  g_auto (MoraineChangeSums) weights = { 0 };

  if (visitor == NULL)
    return TRUE;
  moraine_change_sums_reserve (&weights, contents->n_stacks);
  for (guint i = 0; i <= index; i++)
    moraine_change_sums_add_packed (&weights, get_changes (self, i));
  if (!moraine_stack_walk_all (contents->table, contents->n_labels, weights.sums,
                               contents->n_stacks, visitor, cancellable))
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  if (visitor->finish != NULL)
    visitor->finish (visitor, index);
  return TRUE;
}

/* Each stack is judged once. From then on only its changes are added up. */
static gboolean
survey (const MoraineProfile *self, MoraineSurvey *survey, const MoraineReadOptions *options,
        GError **error)
{
  const Contents *contents = self->contents;
  g_auto (MoraineStackKeys) keys = { 0 };
  g_autoptr (GArray) sums = g_array_new (FALSE, TRUE, sizeof (guint64));
  MoraineVisitor *visitor;

  moraine_survey_clear (survey);
  visitor = moraine_survey_get_visitor (survey, 0, &self->run);
  moraine_stack_keys_init (&keys, contents->table, contents->n_stacks, visitor);
  for (guint index = 0; index < self->timeline->n_snapshots; index++)
    {
      if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
        return FALSE;
      for (MoraineChangeCursor at = moraine_change_cursor_start (get_changes (self, index));
           moraine_change_cursor_next (&at);)
        for (const guint32 *key = moraine_stack_keys_get (&keys, at.stack); *key != MORAINE_NONE;
             key++)
          {
            if (*key >= sums->len)
              g_array_set_size (sums, *key + 1);
            g_array_index (sums, guint64, *key) += at.change;
          }

      moraine_tally_reset (&visitor->tally);
      for (guint32 key = 0; key < sums->len; key++)
        moraine_tally_add (&visitor->tally, key, g_array_index (sums, guint64, key));
      visitor->finish (visitor, index);
    }
  return TRUE;
}

static const MoraineProfileKind kind = { walk, survey, clear, .surveys_at_once = TRUE };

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
                          moraine_sampler_list (replay->sampler) };
  self->kind = &kind;
  self->contents = contents;
  moraine_run_clear (&self->run);
  self->run = (MoraineRun){
    .command = moraine_text_clean_lines (replay->command->str, replay->command->len),
    .options = g_strdup (""),
    .ignored = g_strdup (""),
    .producer = MORAINE_PRODUCER_HEAPTRACK,
    .time_unit = MORAINE_TIME_MILLISECONDS,
    .depth = DEPTH,
    .has_fixed_depth = TRUE,
    .has_every_tree = TRUE,
    .has_counts = TRUE,
    .end = moraine_replay_judge_end (replay),
    .blind_spots = replay->blind_spots,
    .layout = make_layout (table),
  };

  self->totals = g_array_new (FALSE, FALSE, sizeof (MoraineTotals));
  for (guint i = 0; i < contents->samples->len; i++)
    {
      const MoraineSample *sample = &g_array_index (contents->samples, MoraineSample, i);
      MoraineSnapshot snapshot = { i, sample->time, .resident = sample->resident,
                                   .n_nodes =
                                       1 + MIN (replay->frames.n_frames, MORAINE_MAX_NODES) };

      g_array_append_val (snapshots, snapshot);
      g_array_append_vals (self->totals, sample->totals, 1);
    }
  moraine_profile_apply_totals (self, snapshots, MORAINE_MEASURE_BYTES);
}
