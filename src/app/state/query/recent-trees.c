#include "app/state/query/recent-trees.h"

/* How many bytes of trees are kept, besides the newest. */
#define BUDGET (12 << 20)

typedef struct
{
  char *key;
  MoraineTree *tree;
} Entry;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->key);
  moraine_tree_unref (entry->tree);
  g_free (entry);
}

void
moraine_recent_trees_add (GQueue *trees, const char *key, MoraineTree *tree)
{
  Entry newest = { g_strdup (key), moraine_tree_ref (tree) };
  gsize size = 0;
  guint n_kept = 0;

  for (GList *link = trees->head;
       link != NULL && (size += moraine_tree_footprint (((Entry *) link->data)->tree)) <= BUDGET;
       link = link->next)
    n_kept++;
  while (trees->length > n_kept)
    entry_free (g_queue_pop_tail (trees));
  g_queue_push_head (trees, g_memdup2 (&newest, sizeof newest));
}

MoraineTree *
moraine_recent_trees_find (const GQueue *trees, const char *key)
{
  for (GList *link = trees->head; link != NULL; link = link->next)
    if (g_str_equal (((Entry *) link->data)->key, key))
      return moraine_tree_ref (((Entry *) link->data)->tree);
  return NULL;
}

void
moraine_recent_trees_clear (GQueue *trees)
{
  g_queue_clear_full (trees, entry_free);
}
