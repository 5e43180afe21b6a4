#include "app/views/pages.h"

#include <glib/gi18n.h>

#include "app/views/flame-view.h"
#include "app/views/functions-view.h"
#include "app/views/growth-view.h"
#include "app/views/processes-view.h"
#include "app/views/snapshots-view.h"
#include "app/views/tree-view.h"

const MorainePage moraine_pages[] = {
  { "tree", N_ ("Tree"), "moraine-tree-symbolic", moraine_tree_view_new,
    MORAINE_NEEDS_TREE | MORAINE_NEEDS_SOURCE },
  { "flame", N_ ("Flame"), "moraine-flame-symbolic", moraine_flame_view_new, MORAINE_NEEDS_TREE,
    MORAINE_CAPTURE_FLAME },
  { "functions", N_ ("Functions"), "moraine-functions-symbolic", moraine_functions_view_new,
    MORAINE_NEEDS_GRAPH },
  { "snapshots", N_ ("Snapshots"), "moraine-snapshots-symbolic", moraine_snapshots_view_new },
  { "growth", N_ ("Growth"), "moraine-growth-symbolic", moraine_growth_view_new,
    MORAINE_NEEDS_GROWTH | MORAINE_NEEDS_SOURCE },
  { "processes", N_ ("Processes"), "moraine-processes-symbolic", moraine_processes_view_new,
    MORAINE_NEEDS_LISTING },
  { NULL },
};

static const MorainePage *
find (const char *name)
{
  const MorainePage *page = moraine_pages;

  while (page->name != NULL && !g_str_equal (page->name, name))
    page++;
  return page;
}

const MorainePage *
moraine_pages_get_current (MoraineState *state)
{
  return find (moraine_state_get_query (state)->page);
}

const char *
moraine_pages_get_title (const MorainePage *page, MoraineState *state)
{
  const MoraineListing *listing = moraine_inputs_get_listing (state->inputs);

  if (!(page->needs & MORAINE_NEEDS_LISTING) || listing == NULL)
    return _ (page->title);
  if (listing->is_of_runs)
    return _ ("Runs");
  return moraine_listing_get (listing, 0)->pid + moraine_listing_get (listing, 1)->pid > 0
             ? _ (page->title)
             : _ ("Profiles");
}

gboolean
moraine_pages_applies (const MorainePage *page, MoraineState *state)
{
  if (page->needs & MORAINE_NEEDS_GROWTH)
    return moraine_query_get_measure (moraine_state_get_query (state)) == MORAINE_MEASURE_BYTES;
  return !(page->needs & MORAINE_NEEDS_LISTING) ||
         moraine_inputs_get_listing (state->inputs) != NULL;
}

void
moraine_pages_choose (MoraineState *state, const char *name)
{
  const MorainePage *page = find (name);

  if (page->name != NULL && moraine_pages_applies (page, state))
    moraine_choices_set_page (state->choices, page->name, page->needs);
  moraine_state_commit (state);
}
