#include "writer/massif.h"

#include "model/text.h"
#include "reader/massif/syntax.h"

/* More nodes than this in all are written only above the recorder's threshold. */
#define MANY_NODES 5000000

#define RULE "#-----------"

typedef struct
{
  MoraineVisitor visitor;
  MoraineOutput *output;
} Copier;

MoraineTimeUnit
moraine_massif_get_unit (const MoraineTimeline *timeline)
{
  return timeline->unit == MORAINE_TIME_SECONDS ? MORAINE_TIME_MILLISECONDS : timeline->unit;
}

guint64
moraine_massif_get_time (const MoraineTimeline *timeline, guint index)
{
  guint64 time = timeline->snapshots[index].time;
  guint64 millisecond = moraine_time_unit_get_millisecond (timeline->unit);

  return millisecond > 0 ? (time + millisecond / 2) / millisecond : time;
}

static gboolean
copy_node (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  MoraineOutput *output = ((Copier *) visitor)->output;
  char figures[48];

  g_snprintf (figures, sizeof figures, "n%u: %" G_GUINT64_FORMAT " ", node->n_children,
              node->bytes);
  moraine_output_repeat (output, ' ', node->depth);
  g_string_append (output->text, figures);
  moraine_output_label (output, node->label, node->length);
  moraine_output_end_line (output);
  return TRUE;
}

static void
write_totals (MoraineOutput *output, const MoraineTimeline *timeline, guint index, guint64 number,
              gboolean is_marked)
{
  const MoraineSnapshot *snapshot = &timeline->snapshots[index];
  const guint64 values[] = { number, moraine_massif_get_time (timeline, index), snapshot->heap,
                             snapshot->extra, snapshot->stacks };
  MoraineHeapTree kind = is_marked ? MORAINE_HEAP_TREE_PEAK : MORAINE_HEAP_TREE_DETAILED;

  for (MoraineField field = 0; field < MORAINE_FIELD_TREE; field++)
    {
      if (field <= MORAINE_FIELD_TIME)
        moraine_output_line (output, RULE);
      moraine_output_line (output, "%s%" G_GUINT64_FORMAT, moraine_field_get_key (field),
                           values[field]);
    }
  moraine_output_line (output, "%s%s", moraine_field_get_key (MORAINE_FIELD_TREE),
                       moraine_heap_tree_get_word (
                           moraine_snapshot_has_tree (snapshot) ? kind : MORAINE_HEAP_TREE_EMPTY));
}

/* Only trees that are made from stacks have no threshold of their own. */
static double
choose_threshold (const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;

  return profile->run.has_every_stack &&
                 (guint64) timeline->snapshots->n_nodes * timeline->n_snapshots > MANY_NODES
             ? MORAINE_RECORDERS_THRESHOLD
             : 0;
}

static void
write_header (MoraineOutput *output, const MoraineProfile *profile)
{
  g_autofree char *options =
      profile->run.has_every_stack
          ? g_strdup_printf ("--time-unit=ms --detailed-freq=1 --depth=200 --threshold=%g",
                             choose_threshold (profile))
          : moraine_text_one_line (*profile->run.options != '\0' ? profile->run.options : "(none)");
  g_autofree char *marked = moraine_blind_spots_mark (options, profile->run.blind_spots);
  g_autofree char *command = moraine_text_one_line (profile->run.command);

  moraine_output_line (output, "desc: %s\ncmd: %s\ntime_unit: %s", marked, command,
                       moraine_time_unit_name (moraine_massif_get_unit (profile->timeline)));
}

gboolean
moraine_massif_write_snapshot (MoraineOutput *output, const MoraineProfile *profile, guint index,
                               guint64 number, gboolean is_marked, GError **error)
{
  Copier copier = { { copy_node, .threshold = choose_threshold (profile) }, output };

  write_totals (output, profile->timeline, index, number, is_marked);
  return !moraine_snapshot_has_tree (&profile->timeline->snapshots[index]) ||
         moraine_profile_walk (profile, index, &copier.visitor, output->cancellable, error);
}

gboolean
moraine_massif_write (MoraineOutput *output, const MoraineProfile *profile, guint only,
                      GError **error)
{
  const MoraineTimeline *timeline = profile->timeline;

  write_header (output, profile);
  for (guint index = 0; index < timeline->n_snapshots && output->error == NULL; index++)
    if ((only == MORAINE_NONE || index == only) &&
        !moraine_massif_write_snapshot (output, profile, index, timeline->snapshots[index].number,
                                        index == timeline->marked_peak, error))
      return FALSE;
  return TRUE;
}
