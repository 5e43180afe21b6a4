/* What the user of one window is looking at. Views watch its properties and call its setters; no
 * view knows another. Its fields are for reading only. */
#pragma once

#include "app/state/query.h"

/* The properties, as bits to watch. */
typedef enum
{
  MORAINE_PROP_LOADING = 1 << 0, /* `status`, `name`, `failure`, `preview` and `stale` */
  MORAINE_PROP_ANALYSIS = 1 << 1,
  MORAINE_PROP_SNAPSHOT = 1 << 2,
  MORAINE_PROP_RANGE = 1 << 3,
  MORAINE_PROP_BASELINE = 1 << 4,
  MORAINE_PROP_PAGE = 1 << 5,
  MORAINE_PROP_VIEW = 1 << 6,
  MORAINE_PROP_SEARCH = 1 << 7,
  MORAINE_PROP_SELECTION = 1 << 8, /* `owner`, `path` and `node` */
  MORAINE_PROP_TREE = 1 << 9,      /* with `tree_failure` */
  MORAINE_PROP_GRAPH = 1 << 10,
  MORAINE_PROP_SERIES = 1 << 11,
  MORAINE_PROP_INSIGHTS = 1 << 12, /* `advice`, `growing` and `changes` */
  MORAINE_PROP_THEME = 1 << 13,
  MORAINE_PROP_ALL = (1 << 14) - 1,
} MoraineProps;

typedef enum
{
  MORAINE_STATUS_EMPTY,
  MORAINE_STATUS_LOADING,
  MORAINE_STATUS_FAILED,
  MORAINE_STATUS_READY,
} MoraineStatus;

typedef struct
{
  MoraineStatus status;
  char *name; /* of the file, to show */
  char *failure;
  MoraineTimeline *preview; /* the totals found so far */
  gboolean busy;            /* a file is being read, perhaps behind the one shown */
  double progress;          /* from 0 to 1; negative if not known */
  gboolean can_reload;
  gboolean stale; /* the file has changed on disk */
} MoraineLoading;

G_DECLARE_FINAL_TYPE (MoraineState, moraine_state, MORAINE, STATE, GObject)

struct _MoraineState
{
  GObject parent_instance;
  MoraineLoading loading;
  MoraineSight sight;
  char *tree_failure;
  GStrv advice;
  GArray *growing; /* MoraineGrowth */
  MoraineTheme theme;
  GArray *earlier_ranges; /* for stepping back */
};

MoraineState *moraine_state_new (void);

/* Calls @callback with @watcher whenever one of @props changes, until @watcher is disposed of.
 * The watcher keeps the state alive. */
void moraine_state_watch (MoraineState *self, MoraineProps props, GCallback callback,
                          gpointer watcher);

/* For those who keep `loading`, `theme` and what is read up to date: tells the watchers. */
void moraine_state_notify (MoraineState *self, MoraineProps props);

/* Takes @analysis. The view of an earlier one is kept where it can be. */
void moraine_state_set_analysis (MoraineState *self, MoraineAnalysis *analysis);

/* Takes @tree, which may be NULL, and finds the selected row in it. */
void moraine_state_set_tree (MoraineState *self, MoraineTree *tree, const char *failure);

void moraine_state_set_snapshot (MoraineState *self, guint index);
void moraine_state_set_range (MoraineState *self, MoraineRange range);

/* @profile may be NULL, to stop comparing. */
void moraine_state_set_baseline (MoraineState *self, MoraineProfile *profile, guint index);
/* Tells the watchers even if the page is already shown, as choosing it moves the focus. */
void moraine_state_set_page (MoraineState *self, MorainePage page);
void moraine_state_set_view (MoraineState *self, MoraineTreeKind view);
void moraine_state_set_search (MoraineState *self, const char *text);
void moraine_state_set_flame_zoom (MoraineState *self, guint node);

/* Selects an owner or a band by name, and with it its row; NULL selects nothing. */
void moraine_state_select_owner (MoraineState *self, const char *owner);

/* Selects a row of the tree, and with it its owner's band. */
void moraine_state_select_node (MoraineState *self, guint node);

/* Selects a function by name, and its band if it is an owner. */
void moraine_state_select_function (MoraineState *self, const char *name);
