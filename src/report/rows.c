#include "report/rows.h"

#include "analysis/owners/name.h"
#include "model/fold.h"
#include "model/maths.h"
#include "render/node-tooltip.h"
#include "report/markup.h"

#define MAX_DEPTH 200 /* browsers nest 512 elements */
#define MARKUP 200    /* bytes around a row, with the one for what is left out under it */
#define OPEN_CHANGES 3

typedef struct
{
  const MoraineTree *tree;
  const MoraineBands *bands;
  const MoraineOutcome *outcome;
  guint64 *weights; /* the largest in each node's subtree */
  GHashTable *rows; /* by node: the markup of those that are kept */
  gboolean is_cut;
} Page;

static void
add_figure (GString *html, MoraineMeasure measure, guint64 amount)
{
  g_autofree char *exact = moraine_format_figure (measure, amount);
  g_autofree char *brief = moraine_format_amount (measure, amount);

  moraine_markup_add (html, "<i title=\"%s\">%s</i>", exact, brief);
}

static void
add_figures (GString *html, const MoraineTree *tree, const MoraineNode *node)
{
  gint64 change = moraine_node_change (node);

  if (!tree->is_comparison)
    {
      moraine_markup_take (html, "<u>%s</u>", moraine_format_figure (tree->measure, node->bytes));
      moraine_markup_take (html, "<b>%s</b>", moraine_format_amount (tree->measure, node->bytes));
      moraine_markup_take (html, "<s>%s</s>", moraine_format_share (node->bytes, tree->total));
      return;
    }
  add_figure (html, tree->measure, node->before);
  add_figure (html, tree->measure, node->bytes);
  moraine_markup_add (html, "<b class=\"%s\"", change > 0 ? "up" : change < 0 ? "down" : "");
  moraine_markup_take (html, " title=\"%s\">", moraine_format_change_exact (tree->measure, change));
  moraine_markup_take (html, "%s</b>",
                       moraine_format_doubt (moraine_format_change (tree->measure, change),
                                             node->flags & MORAINE_NODE_UNCERTAIN));
}

/* For an owner that differs at the two moments, but is about as large at some other; or NULL. */
static char *
describe_shift (const Page *page, guint node)
{
  const GArray *owners = page->outcome->owners;

  for (const MoraineOwnerPair *pair = (MoraineOwnerPair *) owners->data;
       pair < (MoraineOwnerPair *) owners->data + owners->len; pair++)
    if (g_str_equal (pair->lasting_name, moraine_tree_get_name (page->tree, node)) &&
        2 * (guint64) ABS (moraine_owner_pair_get_change (pair)) <
            moraine_node_weight (&page->tree->nodes[node]))
      {
        g_autofree char *before = moraine_format_amount (page->tree->measure, pair->before);
        g_autofree char *after = moraine_format_amount (page->tree->measure, pair->after);

        /* Translators: of a function's memory in two runs; two sizes */
        return g_strdup_printf (_ ("held at another time: at most %s → %s"), before, after);
      }
  return NULL;
}

static char *
make_row (const Page *page, guint node)
{
  const MoraineTree *tree = page->tree;
  MoraineFold fold = moraine_fold_find (tree, node);
  g_auto (MoraineCaption) caption = { 0 };
  g_autofree char *tip = moraine_node_tooltip_join (tree, node, fold);
  GString *html = g_string_new (NULL);

  if (fold.length > 1)
    {
      g_autofree char *name = moraine_fold_get_name (tree, node, fold);

      caption = (MoraineCaption){ moraine_name_display (name, MORAINE_LONG_NAME),
                                  fold.kind != MORAINE_FOLD_RECURSION ? moraine_fold_describe (fold)
                                                                      : NULL };
    }
  else
    moraine_caption_init (&caption, tree, node, MORAINE_LONG_NAME - 1);
  /* A tooltip is there for what the row lacks. */
  if (g_str_has_prefix (tip, caption.function) && fold.length == 1)
    moraine_markup_add (html, "<span>%s", caption.function);
  else
    moraine_markup_add (html, "<span title=\"%s\">%s", tip, caption.function);
  moraine_markup_take (html, " <small>%s</small>", g_steal_pointer (&caption.location));
  if (page->outcome != NULL && tree->nodes[node].depth == 1)
    moraine_markup_take (html, " <em>%s</em>", describe_shift (page, node));
  add_figures (g_string_append (html, "</span>"), tree, &tree->nodes[node]);
  return g_string_free (html, FALSE);
}

/* The node under which a row has its children. */
static guint
get_last (const Page *page, guint node)
{
  return node > 0 ? node + moraine_fold_find (page->tree, node).length - 1 : 0;
}

static int
compare_weights (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint64 *weights = data;

  return MORAINE_COMPARE (weights[GPOINTER_TO_UINT (b)], weights[GPOINTER_TO_UINT (a)]);
}

/* The heaviest row whose parent is kept comes next. Owners count for more than callers. */
static void
choose_rows (Page *page, gssize room)
{
  const MoraineNode *nodes = page->tree->nodes;
  g_autoptr (GSequence) waiting = g_sequence_new (NULL);

  for (guint node = page->tree->n_nodes; node-- > 1;)
    {
      page->weights[node] = MAX (page->weights[node], moraine_node_weight (&nodes[node]));
      page->weights[nodes[node].parent] =
          MAX (page->weights[nodes[node].parent], page->weights[node]);
    }
  for (guint node = 0; room > 0;)
    {
      guint last = get_last (page, node);
      char *row;

      for (guint child = last + 1; child < nodes[last].end; child = nodes[child].end)
        if (page->weights[child] > 0 && nodes[child].depth < MAX_DEPTH)
          {
            page->weights[child] /= nodes[child].depth;
            g_sequence_insert_sorted (waiting, GUINT_TO_POINTER (child), compare_weights,
                                      page->weights);
          }
      if (g_sequence_is_empty (waiting))
        return;
      node = GPOINTER_TO_UINT (g_sequence_get (g_sequence_get_begin_iter (waiting)));
      g_sequence_remove (g_sequence_get_begin_iter (waiting));
      g_hash_table_insert (page->rows, GUINT_TO_POINTER (node), row = make_row (page, node));
      room -= (gssize) strlen (row) + MARKUP;
    }
}

void
moraine_rows_add_plain (GString *html, const MoraineTree *tree, const char *name,
                        const MoraineNode *node)
{
  g_string_append_printf (html, "<div class=rest data-n=%" G_GUINT64_FORMAT ">", node->bytes);
  moraine_markup_add (html, "<p><span>%s</span>", name);
  add_figures (html, tree, node);
  g_string_append (html, "</p></div>");
}

static void
add_rest (Page *page, GString *html, const MoraineNode *rest, guint n)
{
  /* Translators: stands for the rows of a tree that a report has left out */
  g_autofree char *name = g_strdup_printf (ngettext ("%u more row", "%u more rows", n), n);

  moraine_rows_add_plain (html, page->tree, name, rest);
}

/* A chain without a branch opens in one go, and so do the runtime's frames. */
static void
add_children (Page *page, GString *html, guint parent) /* NOLINT(misc-no-recursion): MAX_DEPTH */
{
  const MoraineTree *tree = page->tree;
  MoraineNode rest = { 0 };
  guint n_left_out = 0;

  for (guint node = parent + 1, nth = 0; node < tree->nodes[parent].end;
       node = tree->nodes[node].end)
    {
      const char *row = g_hash_table_lookup (page->rows, GUINT_TO_POINTER (node));
      guint last = get_last (page, node);
      gboolean is_leaf = !moraine_tree_has_children (tree, last);
      gboolean is_open = parent > 0 ? moraine_tree_has_one_child (tree, parent) ||
                                          (tree->nodes[last].flags & MORAINE_NODE_RUNTIME)
                                    : tree->is_comparison && nth++ < OPEN_CHANGES;
      guint band = moraine_bands_find (page->bands, moraine_tree_get_owner (tree, node));

      if (row == NULL)
        {
          rest.bytes += tree->nodes[node].bytes;
          rest.before += tree->nodes[node].before;
          n_left_out++;
          page->is_cut |= moraine_node_weight (&tree->nodes[node]) > 0;
          continue;
        }
      g_string_append_printf (html, "<%s data-n=%" G_GUINT64_FORMAT,
                              is_leaf   ? "div"
                              : is_open ? "details open"
                                        : "details",
                              tree->nodes[node].bytes);
      if (parent == 0 && band != MORAINE_NONE)
        g_string_append_printf (html, " class=b%u", band);
      g_string_append_printf (html, is_leaf ? "><p>%s</p>" : "><summary>%s</summary>", row);
      add_children (page, html, last);
      g_string_append (html, is_leaf ? "</div>" : "</details>");
    }
  if (rest.bytes > 0 || rest.before > 0)
    add_rest (page, html, &rest, n_left_out);
}

gboolean
moraine_rows_add (GString *html, const MoraineTree *tree, const MoraineBands *bands,
                  const MoraineOutcome *outcome, gsize room)
{
  g_autofree guint64 *weights = g_new0 (guint64, tree->n_nodes);
  g_autoptr (GHashTable) rows = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Page page = { tree, bands, outcome, weights, rows };

  choose_rows (&page, (gssize) room);
  g_string_append (html, "<div class=tree>");
  add_children (&page, html, 0);
  g_string_append (html, "</div>");
  return page.is_cut;
}
