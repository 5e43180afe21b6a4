/* Watches a window's state, and reads off the main thread what it calls for: the tree, the
 * functions, the bytes that a search matches, a row's history, growth and advice. */
#pragma once

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineFetcher, moraine_fetcher, MORAINE, FETCHER, GObject)

MoraineFetcher *moraine_fetcher_new (MoraineState *state);
