#include "writer/diff.h"

#include "analysis/findings/caveats.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/outcome-words.h"
#include "analysis/owners/name.h"
#include "model/maths.h"
#include "writer/growth-table.h"
#include "writer/tables.h"

typedef struct
{
  const char *name;
  MoraineNode node; /* for its bytes and flags */
} Change;

static void
add_change (GArray *changes, const char *name, MoraineNode node)
{
  Change change = { name, node };

  if (node.bytes > 0 || node.before > 0)
    g_array_append_val (changes, change);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  guint64 first = moraine_node_weight (&((const Change *) a)->node);
  guint64 second = moraine_node_weight (&((const Change *) b)->node);

  return MORAINE_COMPARE (second, first);
}

/* They add up to the change in the total. */
static GArray *
list_changes (const MoraineDiff *diff)
{
  const MoraineTree *tree = diff->owners;
  const MoraineSnapshot nothing = { 0 };
  const MoraineSnapshot *before =
      tree->is_comparison ? moraine_moment_get_snapshot (&diff->baseline) : &nothing;
  const MoraineSnapshot *after = moraine_moment_get_snapshot (&diff->moment);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  for (guint node = 1; node < tree->n_nodes; node = tree->nodes[node].end)
    add_change (changes, moraine_tree_get_name (tree, node), tree->nodes[node]);
  add_change (changes, MORAINE_NAME_OTHER,
              (MoraineNode){ .bytes = after->heap - tree->nodes[0].bytes,
                             .before = before->heap - tree->nodes[0].before });
  add_change (changes, MORAINE_NAME_OVERHEAD,
              (MoraineNode){ .bytes = after->extra, .before = before->extra });
  add_change (changes, MORAINE_NAME_STACKS,
              (MoraineNode){ .bytes = after->stacks, .before = before->stacks });
  g_array_sort (changes, compare_changes);
  return changes;
}

static MoraineCell
make_side (const Change *change, guint64 bytes)
{
  gboolean hidden = bytes == 0 && (change->node.flags & MORAINE_NODE_UNCERTAIN);

  return (MoraineCell){ (gint64) bytes, hidden ? _ ("below threshold") : NULL };
}

static void
write_change (MoraineDocument *document, const Change *change)
{
  g_autofree char *name = moraine_tables_format_name (document, change->name);

  moraine_document_row (document, (MoraineCell[]){
                                      { .text = name },
                                      { .text = moraine_band_get_kind_word (change->name) },
                                      make_side (change, change->node.before),
                                      make_side (change, change->node.bytes),
                                      { moraine_node_change (&change->node), NULL },
                                      { (change->node.flags & MORAINE_NODE_UNCERTAIN) != 0, NULL },
                                      { .text = name },
                                  });
}

static void
write_table (MoraineDocument *document, const MoraineDiff *diff, const char *key,
             gboolean growth_only)
{
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { "kind", NULL, MORAINE_CELL_TEXT, 0 },
    { moraine_document_get_key (document, "old_bytes"), _ ("Before"), MORAINE_CELL_BYTES,
      MORAINE_BYTES_WIDTH },
    { moraine_document_get_key (document, "new_bytes"), _ ("After"), MORAINE_CELL_BYTES,
      MORAINE_BYTES_WIDTH },
    { "change", _ ("Change"), MORAINE_CELL_CHANGE, MORAINE_BYTES_WIDTH },
    { "uncertain", NULL, MORAINE_CELL_FLAG, 0 },
    { NULL, _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { key, columns, G_N_ELEMENTS (columns), .is_main = !growth_only };
  g_autoptr (GArray) changes = list_changes (diff);
  Change rest = { MORAINE_NAME_OTHER };
  guint n_written = 0;

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < changes->len; i++)
    {
      const Change *change = &g_array_index (changes, Change, i);
      gint64 amount = moraine_node_change (&change->node);

      if ((growth_only && amount <= 0) ||
          (moraine_document_is_for_people (document) && amount == 0))
        continue;
      if (n_written++ < diff->n_shown || !moraine_document_is_for_people (document))
        {
          write_change (document, change);
        }
      else
        {
          rest.node.before += change->node.before;
          rest.node.bytes += change->node.bytes;
        }
    }
  if (rest.node.before > 0 || rest.node.bytes > 0)
    write_change (document, &rest);
  moraine_document_end_table (document);
}

void
moraine_diff_write (MoraineDocument *document, const MoraineDiff *diff)
{
  gboolean two_runs = diff->baseline.profile != diff->moment.profile;
  g_autofree char *headline = moraine_headline_change (&diff->baseline, &diff->moment);
  g_auto (GStrv) warnings = moraine_caveats_list_warnings (two_runs ? diff->baseline.profile : NULL,
                                                           diff->moment.profile);

  moraine_document_field (
      document, "old",
      moraine_tables_format_snapshot (moraine_moment_get_snapshot (&diff->baseline),
                                      diff->baseline.profile->run.time_unit));
  moraine_document_field (
      document, "new",
      moraine_tables_format_snapshot (moraine_moment_get_snapshot (&diff->moment),
                                      diff->moment.profile->run.time_unit));
  if (diff->outcome != NULL)
    moraine_growth_table_write_outcome (document, diff->outcome);
  (diff->outcome != NULL ? moraine_document_heading : moraine_document_say) (document, headline);
  write_table (document, diff, "owners", FALSE);
  moraine_document_list (document, "warnings", _ ("Warnings"), (const char *const *) warnings);
}

void
moraine_diff_write_growth (MoraineDocument *document, const MoraineDiff *diff, const char *key)
{
  write_table (document, diff, key, TRUE);
}
