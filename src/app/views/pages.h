/* The pages under the chart. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/capture.h"

typedef struct
{
  const char *name;  /* the target of the actions win.page and win.go-to-page */
  const char *title; /* untranslated */
  const char *icon;
  GtkWidget *(*create) (MoraineState *state, GSettings *settings);
  MorainePageNeeds needs;
  MoraineCaptureKind picture; /* what is copied, exported or printed while it is shown */
} MorainePage;

/* The last has no name. Alt+1 leads to the first, and so on. */
extern const MorainePage moraine_pages[];

const MorainePage *moraine_pages_get_current (MoraineState *state);

/* Translated. The list of profiles is named for what it holds. */
const char *moraine_pages_get_title (const MorainePage *page, MoraineState *state);

gboolean moraine_pages_applies (const MorainePage *page, MoraineState *state);

/* Does nothing unless a page that applies has this name. */
void moraine_pages_choose (MoraineState *state, const char *name);
