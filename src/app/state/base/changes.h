/* What the parts of the state have changed. */
#pragma once

#include <glib.h>

typedef enum
{
  MORAINE_CHANGED_INPUTS = 1 << 0,
  MORAINE_CHANGED_OPENED = 1 << 1,   /* the profile's file has just been read */
  MORAINE_CHANGED_FAILURE = 1 << 2,  /* see the `failure` of MoraineInputs */
  MORAINE_CHANGED_ANALYSIS = 1 << 3, /* it is of another run, or has other owners */
  MORAINE_CHANGED_SNAPSHOT = 1 << 4,
  MORAINE_CHANGED_RANGE = 1 << 5,
  MORAINE_CHANGED_BASELINE = 1 << 6,
  MORAINE_CHANGED_PAGE = 1 << 7,
  MORAINE_CHANGED_TREE_KIND = 1 << 8,
  MORAINE_CHANGED_SEARCH = 1 << 9,
  MORAINE_CHANGED_SELECTION = 1 << 10,
  MORAINE_CHANGED_THEME = 1 << 11,
  MORAINE_CHANGED_TREE = 1 << 12,
  MORAINE_CHANGED_GRAPH = 1 << 13,
  MORAINE_CHANGED_SERIES = 1 << 14,   /* the matches or the history */
  MORAINE_CHANGED_FINDINGS = 1 << 15, /* advice, growth, or the changes of a comparison */
  MORAINE_CHANGED_BANDS = 1 << 16,
  MORAINE_CHANGED_TEXT = 1 << 17,     /* the source file, or its lines' bytes */
  MORAINE_CHANGED_TIMELINE = 1 << 18, /* also when more of the same run has been read */
  MORAINE_CHANGED_LISTING = 1 << 19,
  MORAINE_CHANGED_RECORDING = 1 << 20,
  MORAINE_CHANGED_OPENED_SEVERAL = 1 << 21,  /* the listing is of what the user has opened */
  MORAINE_CHANGED_CHOICE_OF_BANDS = 1 << 22, /* it is new, though the bands may be the same */
  MORAINE_CHANGED_ANYTHING = G_MAXINT,
} MoraineChanges;
