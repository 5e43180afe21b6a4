#include "analysis/ledger.h"

#include <stdlib.h>

#include "analysis/names.h"
#include "analysis/trail.h"
#include "model/maths.h"

#define MAX_HOLDINGS 2048

typedef struct
{
  guint64 tree_offset;
  guint first; /* in the tally's holdings */
  MoraineLedgerRow row;
} Page;

/* One thread's visitor. Pinned owners have the lowest ids in its strings. */
typedef struct
{
  MoraineVisitor visitor;
  MoraineTrail *trail;
  guint32 n_pinned;
  guint32 below_threshold;

  GArray *sums;    /* guint64 by owner, for the tree at hand */
  GArray *touched; /* the owners whose sums are not 0 */
  GArray *holdings;
  GArray *pages;
} Tally;

static void
add (Tally *self, guint32 owner, guint64 bytes)
{
  guint64 *sum;

  if (G_UNLIKELY (owner >= self->sums->len))
    g_array_set_size (self->sums, owner + 1);
  sum = &g_array_index (self->sums, guint64, owner);
  if (*sum == 0)
    g_array_append_val (self->touched, owner);
  *sum += bytes;
}

static gboolean
tally_enter (MoraineVisitor *visitor, const MoraineNodeLine *node)
{
  Tally *self = (Tally *) visitor;
  const MoraineStep *step;

  if (node->depth == 0)
    {
      for (guint i = 0; i < self->touched->len; i++)
        g_array_index (self->sums, guint64, g_array_index (self->touched, guint32, i)) = 0;
      g_array_set_size (self->touched, 0);
    }
  if (node->bytes == 0)
    return FALSE;

  step = moraine_trail_enter (self->trail, node);
  if (step->is_owner)
    add (self, step->owner, node->bytes);
  return !step->is_owner;
}

static void
tally_leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Tally *self = (Tally *) visitor;

  if (rest > 0)
    add (self, moraine_trail_charge (self->trail, depth), rest);
}

static int
compare_holdings (gconstpointer a, gconstpointer b, gpointer data)
{
  guint64 first = ((const MoraineHolding *) a)->bytes;
  guint64 second = ((const MoraineHolding *) b)->bytes;

  return MORAINE_COMPARE (second, first);
}

static void
truncate_page (Tally *self, Page *page)
{
  MoraineHolding *holdings = &g_array_index (self->holdings, MoraineHolding, page->first);
  guint n_kept = MAX_HOLDINGS;

  /* The sort is stable, so ties keep the order of the tree, whichever thread reads it. */
  g_qsort_with_data (holdings, (int) page->row.n_holdings, sizeof *holdings, compare_holdings,
                     NULL);
  for (guint i = MAX_HOLDINGS; i < page->row.n_holdings; i++)
    if (holdings[i].owner < self->n_pinned)
      holdings[n_kept++] = holdings[i];
  page->row.n_holdings = n_kept;
  page->row.truncated = TRUE;
  g_array_set_size (self->holdings, page->first + n_kept);
}

static void
tally_finish (MoraineVisitor *visitor, guint64 tree_offset)
{
  Tally *self = (Tally *) visitor;
  Page page = { .tree_offset = tree_offset, .first = self->holdings->len };

  for (guint i = 0; i < self->touched->len; i++)
    {
      guint32 owner = g_array_index (self->touched, guint32, i);
      MoraineHolding holding = { g_array_index (self->sums, guint64, owner), owner };

      if (owner == self->below_threshold)
        page.row.below_threshold = holding.bytes;
      else
        g_array_append_val (self->holdings, holding);
    }

  page.row.n_holdings = self->holdings->len - page.first;
  if (page.row.n_holdings > MAX_HOLDINGS)
    truncate_page (self, &page);
  g_array_append_val (self->pages, page);
}

static void
tally_free (MoraineVisitor *visitor)
{
  Tally *self = (Tally *) visitor;

  moraine_trail_free (self->trail);
  g_array_unref (self->sums);
  g_array_unref (self->touched);
  g_array_unref (self->holdings);
  g_array_unref (self->pages);
  g_free (self);
}

static MoraineVisitor *
tally_new (gpointer data, gboolean pages_as_heap)
{
  const MoraineLedgerRequest *request = data;
  Tally *self = g_new0 (Tally, 1);
  MoraineStrings *strings;

  self->visitor = (MoraineVisitor){ tally_enter, tally_leave, tally_finish, tally_free };
  self->trail = moraine_trail_new (
      &(MoraineTrailOptions){ request->rules, pages_as_heap, NULL, FALSE }, NULL);
  self->sums = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->touched = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->holdings = g_array_sized_new (FALSE, FALSE, sizeof (MoraineHolding), 1);
  self->pages = g_array_new (FALSE, FALSE, sizeof (Page));

  strings = moraine_trail_get_strings (self->trail);
  for (const char *const *name = request->pinned; name != NULL && *name != NULL; name++)
    moraine_strings_intern (strings, *name);
  self->n_pinned = moraine_strings_count (strings);
  self->below_threshold = moraine_strings_intern (strings, MORAINE_NAME_BELOW_THRESHOLD);
  return &self->visitor;
}

MoraineSurvey
moraine_ledger_survey (MoraineLedgerRequest *request)
{
  return (MoraineSurvey){ .new_visitor = tally_new, .data = request };
}

static void
take_tally (MoraineLedger *self, Tally *tally, const MoraineTimeline *timeline)
{
  MoraineStrings *strings = moraine_trail_get_strings (tally->trail);
  g_autofree guint32 *ids =
      g_new0 (guint32, moraine_strings_count (strings)); /* the ledger's, + 1 */
  MoraineHolding *holdings = (MoraineHolding *) tally->holdings->data;

  for (guint i = 0; i < tally->holdings->len; i++)
    {
      guint32 *id = &ids[holdings[i].owner];

      if (*id == 0)
        *id = moraine_strings_intern (self->owners,
                                      moraine_strings_get (strings, holdings[i].owner)) +
              1;
      holdings[i].owner = *id - 1;
    }

  for (guint i = 0; i < tally->pages->len; i++)
    {
      const Page *page = &g_array_index (tally->pages, Page, i);
      guint tree = moraine_timeline_find_tree_at (timeline, page->tree_offset);

      if (tree != MORAINE_NONE)
        {
          self->rows[tree] = page->row;
          self->rows[tree].holdings = holdings + page->first;
        }
    }
  g_ptr_array_add (self->storage, g_array_ref (tally->holdings));
}

MoraineLedger *
moraine_ledger_new (MoraineSurvey *survey, const MoraineTimeline *timeline)
{
  MoraineLedger *self = g_new0 (MoraineLedger, 1);

  self->owners = moraine_strings_new ();
  self->n_rows = timeline->n_trees;
  self->rows = g_new0 (MoraineLedgerRow, self->n_rows);
  self->storage = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < survey->visitors->len; i++)
    take_tally (self, survey->visitors->pdata[i], timeline);
  moraine_survey_clear (survey);
  return self;
}

void
moraine_ledger_free (MoraineLedger *self)
{
  moraine_strings_unref (self->owners);
  g_free (self->rows);
  g_ptr_array_unref (self->storage);
  g_free (self);
}

guint64 *
moraine_ledger_tabulate (const MoraineLedger *self, const guint32 *owners, guint n, guint stride,
                         gboolean *exact)
{
  g_autofree guint *columns = g_new0 (guint, moraine_strings_count (self->owners) + 1); /* + 1 */
  guint64 *table = g_new0 (guint64, (gsize) self->n_rows * stride + 1);
  gboolean all_found = TRUE;

  for (guint i = 0; i < n; i++)
    columns[owners[i]] = i + 1;

  for (gsize tree = 0; tree < self->n_rows; tree++)
    {
      const MoraineLedgerRow *row = &self->rows[tree];
      guint n_found = 0;

      for (const MoraineHolding *holding = row->holdings; holding < row->holdings + row->n_holdings;
           holding++)
        if (columns[holding->owner] != 0)
          {
            table[tree * stride + columns[holding->owner] - 1] = holding->bytes;
            n_found++;
          }
      all_found &= !row->truncated || n_found == n;
    }

  if (exact != NULL)
    *exact = all_found;
  return table;
}
