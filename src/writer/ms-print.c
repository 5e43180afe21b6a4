#include "writer/ms-print.h"

#include "model/limits.h"
#include "model/text.h"
#include "writer/massif.h"
#include "writer/ms-graph.h"

#define RULE_WIDTH 80

typedef struct
{
  guint32 children_left;
  guint32 n_small; /* children under the threshold, which are printed last, as one */
  guint64 small_bytes;
  gboolean is_leaf;
} Level;

typedef struct
{
  MoraineVisitor visitor;
  MoraineOutput *output;
  double threshold;
  guint64 total;
  GString *rails; /* two characters for each open node but the root */
  Level levels[MORAINE_MAX_DEPTH + 1];
} Printer;

static double
get_percent (const Printer *self, guint64 bytes)
{
  return self->total > 0 ? 100.0 * (double) bytes / (double) self->total : 0;
}

static void
begin_line (Printer *self, gboolean is_root, guint64 bytes)
{
  g_autofree char *count = moraine_format_count (bytes);

  g_string_append_printf (self->output->text, "%s%s%05.2f%% (%sB) ", self->rails->str,
                          is_root ? "" : "->", get_percent (self, bytes), count);
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Printer *self = (Printer *) visitor;
  Level *level = &self->levels[node->depth];

  if (node->depth > 0)
    {
      level[-1].children_left--;
      if (get_percent (self, node->bytes) < self->threshold)
        {
          level[-1].n_small++;
          level[-1].small_bytes += node->bytes;
          return FALSE;
        }
    }

  begin_line (self, node->depth == 0, node->bytes);
  moraine_output_label (self->output, node->label, node->length);
  moraine_output_end_line (self->output);
  if (node->depth > 0)
    g_string_append (self->rails,
                     level[-1].children_left > 0 || level[-1].n_small > 0 ? "| " : "  ");
  *level = (Level){ .children_left = node->n_children, .is_leaf = node->n_children == 0 };
  return TRUE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Printer *self = (Printer *) visitor;
  const Level *level = &self->levels[depth];

  if (level->n_small > 0)
    {
      begin_line (self, FALSE, level->small_bytes);
      moraine_output_line (self->output, "in %u+ places, all below ms_print's threshold (%05.2f%%)",
                           level->n_small, self->threshold);
    }
  if (level->n_small > 0 || level->is_leaf)
    moraine_output_line (self->output, "%s", self->rails->str);
  if (depth > 0)
    g_string_truncate (self->rails, self->rails->len - 2);
}

static void
write_rule (MoraineOutput *output)
{
  moraine_output_repeat (output, '-', RULE_WIDTH);
  moraine_output_end_line (output);
}

static void
write_heading (MoraineOutput *output, const MoraineProfile *profile,
               const MoraineMsPrintOptions *options)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autofree char *command = moraine_text_one_line (profile->run.command);
  g_autofree char *marked =
      moraine_blind_spots_mark (profile->run.options, profile->run.blind_spots);
  g_autoptr (GString) massif_options = g_string_new (marked);

  g_string_replace (massif_options, "\n", "\n ", 0);
  write_rule (output);
  moraine_output_line (output, "Command:            %s", command);
  moraine_output_line (output, "Massif arguments:   %s", massif_options->str);
  moraine_output_line (output, "ms_print arguments: %s", options->arguments);
  write_rule (output);
  moraine_output_line (output, "\n");

  moraine_ms_graph_write (output, timeline, options->width, options->height);
  moraine_output_line (output, "\nNumber of snapshots: %u", timeline->n_snapshots);
  g_string_append (output->text, " Detailed snapshots: [");
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    g_string_append_printf (
        output->text, "%s%u%s", tree > 0 ? ", " : "", timeline->trees[tree],
        timeline->trees[tree] == moraine_ms_graph_get_peak (timeline) ? " (peak)" : "");
  moraine_output_line (output, "]\n");
}

static void
write_table_head (MoraineOutput *output, const MoraineTimeline *timeline)
{
  g_autofree char *time =
      g_strdup_printf ("time(%s)", moraine_time_unit_name (moraine_massif_get_unit (timeline)));

  write_rule (output);
  moraine_output_line (
      output, "  n %14s         total(B)   useful-heap(B) extra-heap(B)    stacks(B)", time);
  write_rule (output);
}

static void
write_row (MoraineOutput *output, const MoraineTimeline *timeline, guint index)
{
  static const int widths[] = { 14, 16, 16, 13, 12 };
  const MoraineSnapshot *snapshot = &timeline->snapshots[index];
  const guint64 figures[] = { moraine_massif_get_time (timeline, index), timeline->totals[index],
                              snapshot->heap, snapshot->extra, snapshot->stacks };

  g_string_append_printf (output->text, "%3" G_GUINT64_FORMAT, snapshot->number);
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autofree char *count = moraine_format_count (figures[i]);

      g_string_append_printf (output->text, " %*s", widths[i], count);
    }
  moraine_output_end_line (output);
}

gboolean
moraine_ms_print_write (MoraineOutput *output, const MoraineProfile *profile,
                        const MoraineMsPrintOptions *options, GError **error)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autoptr (GString) rails = g_string_new (NULL);
  g_autofree Printer *printer = g_new0 (Printer, 1);

  printer->visitor = (MoraineVisitor){ .enter = enter, .leave = leave };
  printer->output = output;
  printer->threshold = options->threshold;
  printer->rails = rails;

  write_heading (output, profile, options);
  for (guint index = 0; index < timeline->n_snapshots && output->error == NULL; index++)
    {
      if (index == 0 || moraine_snapshot_has_tree (&timeline->snapshots[index - 1]))
        write_table_head (output, timeline);
      write_row (output, timeline, index);

      printer->total = timeline->totals[index];
      if (moraine_snapshot_has_tree (&timeline->snapshots[index]) &&
          !moraine_profile_walk (profile, index, &printer->visitor, NULL, error))
        return FALSE;
    }
  return TRUE;
}
