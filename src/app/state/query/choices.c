#include "app/state/query/choices.h"

#include "analysis/findings/comparison.h"

#define MAX_EARLIER_RANGES 100

MoraineChoices *
moraine_choices_new (MoraineResultFunc arrived, gpointer owner)
{
  MoraineChoices *self = g_new (MoraineChoices, 1);

  *self = (MoraineChoices){ { .selection.node = MORAINE_NONE },
                            moraine_results_new (arrived, owner),
                            .earlier_ranges = g_array_new (FALSE, FALSE, sizeof (MoraineRange)) };
  return self;
}

void
moraine_choices_free (MoraineChoices *self)
{
  moraine_results_free (self->results);
  moraine_query_clear (&self->query);
  g_array_unref (self->earlier_ranges);
  g_strfreev (self->flame_path);
  g_strfreev (self->added_folders);
  g_free (self);
}

void
moraine_choices_put_flame_zoom (MoraineChoices *self, guint node)
{
  self->query.flame_zoom = node;
  g_strfreev (self->flame_path);
  self->flame_path =
      node != 0 ? moraine_tree_get_path (moraine_choices_get_tree (self), node) : NULL;
}

void
moraine_choices_set_snapshot (MoraineChoices *self, guint index)
{
  self->has_chosen_snapshot |= index != MORAINE_NONE;
  if (index == MORAINE_NONE || index == self->query.snapshot)
    return;
  self->query.snapshot = index;
  self->awaits_verdict = self->compares_range = FALSE;
  if (self->query.pairing != MORAINE_PAIR_FREELY)
    self->query.pairing = index == moraine_query_get_timeline (&self->query)->largest_tree
                              ? MORAINE_PAIR_PEAKS
                              : MORAINE_PAIR_SAME_POINT;
  moraine_choices_note (self, MORAINE_CHANGED_SNAPSHOT | moraine_query_pair (&self->query));
}

void
moraine_choices_set_snapshot_before (MoraineChoices *self, guint index)
{
  MoraineQuery *query = &self->query;
  const MoraineTimeline *other = moraine_query_get_baseline_timeline (query);

  self->has_chosen_snapshot = TRUE;
  self->awaits_verdict = FALSE;
  query->pairing = MORAINE_PAIR_SAME_POINT;
  query->snapshot =
      moraine_comparison_find_same_point (other, index, moraine_query_get_timeline (query));
  query->baseline.index = moraine_timeline_nearest_tree (other, index);
  moraine_choices_note (self, MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE);
}

void
moraine_choices_set_range (MoraineChoices *self, MoraineRange range)
{
  range = moraine_range_clamp (range, moraine_query_get_extent (&self->query));
  if (moraine_range_equal (range, self->query.range))
    return;
  self->query.range = range;
  moraine_choices_note (self, MORAINE_CHANGED_RANGE);
}

void
moraine_choices_remember_range (MoraineChoices *self)
{
  if (self->earlier_ranges->len == MAX_EARLIER_RANGES)
    g_array_remove_index (self->earlier_ranges, 0);
  g_array_append_val (self->earlier_ranges, self->query.range);
}

gboolean
moraine_choices_has_earlier_range (MoraineChoices *self)
{
  return self->earlier_ranges->len > 0;
}

void
moraine_choices_restore_range (MoraineChoices *self)
{
  GArray *ranges = self->earlier_ranges;
  MoraineRange range = self->query.range;

  while (ranges->len > 0 && moraine_range_equal (range, self->query.range))
    {
      range = g_array_index (ranges, MoraineRange, ranges->len - 1);
      g_array_set_size (ranges, ranges->len - 1);
    }
  self->query.range = moraine_range_clamp (range, moraine_query_get_extent (&self->query));
  moraine_choices_note (self, MORAINE_CHANGED_RANGE);
}

void
moraine_choices_set_pairing (MoraineChoices *self, MorainePairing pairing)
{
  self->query.pairing = pairing;
  self->awaits_verdict = FALSE;
  moraine_choices_note (self, moraine_query_pair (&self->query) | MORAINE_CHANGED_BASELINE);
}

void
moraine_choices_show_only (MoraineChoices *self, const char *const *names)
{
  GStrv only = g_strdupv ((GStrv) names);

  g_clear_pointer (&self->query.hidden, g_strfreev);
  g_strfreev (self->query.only);
  self->query.only = only;
  moraine_choices_note (self, MORAINE_CHANGED_BANDS);
}

void
moraine_choices_show_runtime (MoraineChoices *self)
{
  self->query.wants_runtime = TRUE;
  moraine_choices_note (self, MORAINE_CHANGED_BANDS);
}

void
moraine_choices_hide (MoraineChoices *self, const char *name)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (self->query.hidden != NULL)
    g_strv_builder_addv (names, (const char **) self->query.hidden);
  g_strv_builder_add (names, name);
  g_strfreev (self->query.hidden);
  self->query.hidden = g_strv_builder_end (names);
  moraine_selection_clear (&self->query.selection);
  moraine_choices_note (self, MORAINE_CHANGED_BANDS | MORAINE_CHANGED_SELECTION);
}

void
moraine_choices_set_source_folders (MoraineChoices *self, const char *const *folders)
{
  g_strfreev (self->added_folders);
  self->added_folders = g_strdupv ((GStrv) folders);
  moraine_choices_note (self, MORAINE_CHANGED_TEXT);
}

void
moraine_choices_choose_source (MoraineChoices *self, const char *path)
{
  MoraineQuery *query = &self->query;
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  if (query->source_name == NULL)
    return;
  g_strv_builder_add_many (pairs, query->source_name, path, NULL);
  if (query->chosen_sources != NULL)
    g_strv_builder_addv (pairs, (const char **) query->chosen_sources);
  g_strfreev (query->chosen_sources);
  query->chosen_sources = g_strv_builder_end (pairs);
  moraine_choices_note (self, MORAINE_CHANGED_TEXT);
}

void
moraine_choices_set_page (MoraineChoices *self, const char *name, MorainePageNeeds needs)
{
  if (g_strcmp0 (name, self->query.page) == 0)
    return;
  self->query.page = name;
  self->query.needs = needs;
  moraine_choices_note (self, MORAINE_CHANGED_PAGE);
}

void
moraine_choices_set_tree_kind (MoraineChoices *self, MoraineTreeKind kind)
{
  MoraineSelection *selection = &self->query.selection;

  if (kind == self->query.tree_kind)
    return;
  self->query.tree_kind = kind;
  moraine_choices_put_flame_zoom (self, 0);
  moraine_selection_set (selection, MORAINE_SELECTED_BAND, selection->owner, NULL);
  moraine_choices_note (self, MORAINE_CHANGED_TREE_KIND | MORAINE_CHANGED_SELECTION);
}

void
moraine_choices_set_resident (MoraineChoices *self, gboolean is_wanted)
{
  self->query.wants_resident = is_wanted;
  moraine_choices_note (self, MORAINE_CHANGED_SERIES);
}

void
moraine_choices_set_search (MoraineChoices *self, const char *text)
{
  if (text != NULL && *text == '\0')
    text = NULL;
  if (g_strcmp0 (text, self->query.search) == 0)
    return;
  g_free (self->query.search);
  self->query.search = g_strdup (text);
  moraine_choices_note (self, MORAINE_CHANGED_SEARCH);
}

void
moraine_choices_set_flame_zoom (MoraineChoices *self, guint node)
{
  moraine_choices_put_flame_zoom (self, node);
  moraine_choices_note (self, MORAINE_CHANGED_SELECTION);
}

/* The selected row must not lie outside the flame graph's zoom. */
static void
note_selection (MoraineChoices *self)
{
  const MoraineTree *tree = moraine_choices_get_tree (self);
  guint node = self->query.selection.node;
  guint zoom = self->query.flame_zoom;

  self->has_chosen_snapshot |= self->query.selection.kind == MORAINE_SELECTED_ROW;
  if (node != MORAINE_NONE && (node >= tree->nodes[zoom].end || zoom >= tree->nodes[node].end))
    moraine_choices_put_flame_zoom (self, 0);
  moraine_choices_note (self, MORAINE_CHANGED_SELECTION);
}

void
moraine_choices_select_owner (MoraineChoices *self, const char *owner)
{
  moraine_selection_set (&self->query.selection, MORAINE_SELECTED_BAND, owner, NULL);
  moraine_selection_locate (&self->query.selection, moraine_choices_get_tree (self),
                            self->query.bands);
  note_selection (self);
}

void
moraine_choices_select_function (MoraineChoices *self, const char *name)
{
  moraine_selection_set (&self->query.selection, MORAINE_SELECTED_FUNCTION,
                         moraine_query_has_owner (&self->query, name) ? name : NULL, name);
  moraine_selection_locate (&self->query.selection, moraine_choices_get_tree (self),
                            self->query.bands);
  note_selection (self);
}

void
moraine_choices_select_node (MoraineChoices *self, guint node)
{
  if (node != 0)
    moraine_selection_set_row (&self->query.selection, moraine_choices_get_tree (self), node);
  else
    moraine_selection_clear (&self->query.selection);
  note_selection (self);
}

void
moraine_choices_select_line (MoraineChoices *self, guint line)
{
  MoraineQuery *query = &self->query;

  g_clear_pointer (&query->selection.line, g_free);
  if (line > 0 && query->source_name != NULL)
    query->selection.line = g_strdup_printf ("%s:%u", query->source_name, line);
  moraine_choices_note (self, MORAINE_CHANGED_SERIES | MORAINE_CHANGED_TEXT);
}
