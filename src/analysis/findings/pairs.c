#include "analysis/findings/pairs.h"

#include <math.h>

#include "analysis/bands/owner-highs.h"
#include "analysis/findings/growth.h"
#include "model/maths.h"

/* An owner that has gone and one that is new are the same if their largest sizes agree this well
 * and their curves overlap somewhat, or if those overlap well. But what rises is not what was
 * level. */
#define SAME_SIZE 0.99
#define LIKE_CURVE 0.3
#define SAME_CURVE 0.6

/* A size is no lone spike if the tree beside it has nearly as much. */
#define HELD 1.15

#define N_SLICES 12
#define MOST_RENAMED 200

typedef struct
{
  const char *name;
  guint64 largest[2]; /* in the earlier run, and in the new one */
  guint64 held[2];    /* the same without lone spikes */
  guint64 last;       /* in the tree before `next` */
  guint next;
  float curve[2][N_SLICES];
  MoraineTrend trends[2];
  guint64 in_tree; /* while one is added up */
} Owner;

guint32
moraine_pairs_identify (MorainePairs *self, const char *name)
{
  guint32 id = moraine_sites_find_name (&self->sites, name);
  gpointer renamed;

  return g_hash_table_lookup_extended (self->renames, GUINT_TO_POINTER (id), NULL, &renamed)
             ? GPOINTER_TO_UINT (renamed)
             : id;
}

static void
note (Owner *owner, guint run, guint tree, guint slice, gboolean is_peak)
{
  guint64 low = owner->next == tree ? MIN (owner->last, owner->in_tree) : 0;
  guint64 high = MAX (owner->last, owner->in_tree);

  if (owner->in_tree == 0)
    return;
  owner->held[run] = MAX (owner->held[run], is_peak                                ? owner->in_tree
                                            : HELD * (double) low >= (double) high ? high
                                                                                   : low);
  owner->last = owner->in_tree;
  owner->next = tree + 1;
  owner->largest[run] = MAX (owner->largest[run], owner->in_tree);
  owner->curve[run][slice] = fmaxf (owner->curve[run][slice], (float) owner->in_tree);
  owner->in_tree = 0;
}

static Owner *
find_owner (MorainePairs *self, GArray *owners, const char *name)
{
  guint32 id = moraine_pairs_identify (self, name);
  Owner *owner = &g_array_index (g_array_set_size (owners, MAX (owners->len, id + 1)), Owner, id);

  owner->name = name;
  return owner;
}

static void
add_highs (MorainePairs *self, GArray *owners, GHashTable *highs, guint run)
{
  GHashTableIter iterator;
  gpointer name;
  gpointer high;

  for (g_hash_table_iter_init (&iterator, highs); g_hash_table_iter_next (&iterator, &name, &high);)
    {
      Owner *owner = find_owner (self, owners, name);

      owner->held[run] = owner->largest[run] = MAX (owner->largest[run], *(guint64 *) high);
    }
}

/* Several owners of one run, such as the lines of a function, may be one across runs. */
static void
add_run (MorainePairs *self, GArray *owners, const MoraineAnalysis *analysis, guint run)
{
  const MoraineOwnerTable *table = analysis->owner_table;
  const MoraineTimeline *timeline = analysis->profile->timeline;
  MoraineRange extent = moraine_timeline_get_extent (timeline);
  guint n = moraine_strings_count (table->owners);
  g_autofree guint32 *ids = g_new (guint32, n + 1);
  Owner *all;

  for (guint i = 0; i <= n; i++)
    {
      const char *name =
          i < n ? moraine_strings_get (table->owners, i) : MORAINE_NAME_BELOW_THRESHOLD;

      ids[i] = find_owner (self, owners, name) - (Owner *) owners->data;
    }
  all = (Owner *) owners->data;
  for (guint i = 0; i < owners->len; i++)
    all[i].last = 0;
  for (guint tree = 0; tree < table->n_rows; tree++)
    {
      const MoraineOwnerTableRow *row = &table->rows[tree];
      double share =
          (timeline->positions[timeline->trees[tree]] - extent.from) / (extent.to - extent.from);
      guint slice = (guint) CLAMP (share * N_SLICES, 0, N_SLICES - 1);
      gboolean is_peak = timeline->trees[tree] == timeline->peak;

      for (guint i = 0; i < row->n_entries; i++)
        all[ids[row->entries[i].owner]].in_tree += row->entries[i].bytes;
      for (guint i = 0; i < row->n_entries; i++)
        note (&all[ids[row->entries[i].owner]], run, tree, slice, is_peak);
      all[ids[n]].in_tree = row->below_threshold;
      note (&all[ids[n]], run, tree, slice, is_peak);
    }
}

/* From 0 to 1. */
static double
measure_likeness (const Owner *gone, const Owner *come)
{
  double sizes = (double) MIN (gone->largest[0], come->largest[1]) /
                 (double) MAX (gone->largest[0], come->largest[1]);
  double shared = 0;
  double either = 0;

  for (guint slice = 0; slice < N_SLICES; slice++)
    {
      shared += fminf (gone->curve[0][slice], come->curve[1][slice]);
      either += fmaxf (gone->curve[0][slice], come->curve[1][slice]);
    }
  if (come->trends[1] == MORAINE_TREND_GROWING && gone->trends[0] == MORAINE_TREND_LEVEL)
    return 0;
  return fmax (shared / fmax (either, 1),
               sizes >= SAME_SIZE && shared >= LIKE_CURVE * either ? sizes : 0);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  const Owner *first = *(const Owner *const *) a;
  const Owner *second = *(const Owner *const *) b;

  return MORAINE_COMPARE (second->largest[0] + second->largest[1],
                          first->largest[0] + first->largest[1]);
}

/* The largest of the functions that only this run has. */
static GPtrArray *
list_lone (GArray *owners, guint run)
{
  GPtrArray *lone = g_ptr_array_new ();

  for (Owner *owner = (Owner *) owners->data; owner < (Owner *) owners->data + owners->len; owner++)
    if (owner->largest[run] > 0 && owner->largest[!run] == 0 &&
        !moraine_name_is_group (owner->name))
      g_ptr_array_add (lone, owner);
  g_ptr_array_sort (lone, compare_sizes);
  g_ptr_array_set_size (lone, (int) MIN (lone->len, MOST_RENAMED));
  return lone;
}

static void
find_renames (MorainePairs *self, GArray *owners)
{
  g_autoptr (GPtrArray) gone = list_lone (owners, 0);
  g_autoptr (GPtrArray) come = list_lone (owners, 1);

  for (guint i = 0; i < come->len; i++)
    {
      Owner *owner = come->pdata[i];
      double best = SAME_CURVE;
      Owner *former = NULL;

      for (guint j = 0; j < gone->len; j++)
        if (measure_likeness (gone->pdata[j], owner) > best)
          best = measure_likeness (former = gone->pdata[j], owner);
      if (former == NULL)
        continue;
      g_ptr_array_remove (gone, former);
      g_hash_table_insert (self->renames, GUINT_TO_POINTER (former - (Owner *) owners->data),
                           GUINT_TO_POINTER (owner - (Owner *) owners->data));
      owner->largest[0] = former->largest[0];
      owner->held[0] = former->held[0];
      former->largest[0] = 0;
    }
}

static gint64
find_sure_change (const Owner *owner)
{
  guint higher = owner->largest[1] > owner->largest[0];
  guint64 low = owner->largest[!higher];
  gint64 change =
      (gint64) (low > 0 ? MAX (owner->held[higher], low) - low : owner->largest[higher]);

  return higher ? change : -change;
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const MoraineOwnerPair *first = a;
  const MoraineOwnerPair *second = b;
  int order = MORAINE_COMPARE (ABS (second->sure), ABS (first->sure));

  order = order != 0 ? order : MORAINE_COMPARE (second->after, first->after);
  return order != 0 ? order : strcmp (first->name, second->name);
}

void
moraine_pairs_init (MorainePairs *self, const MoraineAnalysis *const runs[2],
                    const GArray *const growths[2], gboolean with_events)
{
  const MoraineAnalysis *analysis = runs[1];
  g_autoptr (GArray) owners = g_array_new (FALSE, TRUE, sizeof (Owner));

  self->owners = g_array_new (FALSE, FALSE, sizeof (MoraineOwnerPair));
  self->renames = g_hash_table_new (NULL, NULL);
  moraine_sites_init (
      &self->sites,
      &(MoraineSiteOptions){ analysis->rules, &analysis->profile->run, .across_runs = TRUE }, NULL);
  self->is_exact = TRUE;
  for (guint run = 0; run < 2; run++)
    {
      GHashTable *highs = with_events ? moraine_owner_highs_get (runs[run]) : NULL;

      add_run (self, owners, runs[run], run);
      if (highs != NULL)
        add_highs (self, owners, highs, run);
      self->is_exact &= highs != NULL || !runs[run]->profile->run.has_every_stack;
      for (guint i = 0;
           i < growths[run]->len - moraine_growth_count (growths[run], MORAINE_TREND_LEVEL); i++)
        find_owner (self, owners, g_array_index (growths[run], MoraineGrowth, i).name)
            ->trends[run] = g_array_index (growths[run], MoraineGrowth, i).trend;
    }
  find_renames (self, owners);
  for (const Owner *owner = (Owner *) owners->data; owner < (Owner *) owners->data + owners->len;
       owner++)
    if (owner->largest[0] > 0 || owner->largest[1] > 0)
      g_array_append_vals (
          self->owners,
          &(MoraineOwnerPair){
              owner->name, owner->largest[0], owner->largest[1], find_sure_change (owner),
              moraine_strings_get (self->sites.strings, owner - (Owner *) owners->data) },
          1);
  g_array_sort (self->owners, compare_changes);
}

void
moraine_pairs_clear (MorainePairs *self)
{
  g_array_unref (self->owners);
  g_hash_table_unref (self->renames);
  moraine_sites_clear (&self->sites);
}
