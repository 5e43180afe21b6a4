/* What one window shows: its sources, the user's query, and the results that were read for it.
 * Views read it, call its setters, and watch its one signal. No view knows another. */
#pragma once

#include "analysis/listing.h"
#include "app/state/inputs/loader.h"
#include "app/state/query/results.h"
#include "app/state/recording/recording.h"
#include "render/theme.h"

typedef enum
{
  MORAINE_CHANGED_INPUTS = 1 << 0,
  MORAINE_CHANGED_OPENED = 1 << 1,   /* the profile's file has just been read */
  MORAINE_CHANGED_FAILURE = 1 << 2,  /* see moraine_state_get_failure() */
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

typedef enum
{
  MORAINE_STATUS_EMPTY,
  MORAINE_STATUS_LOADING,
  MORAINE_STATUS_FAILED,
  MORAINE_STATUS_READY,
  MORAINE_STATUS_RECORDING, /* and there is no snapshot yet */
} MoraineStatus;

typedef enum
{
  MORAINE_INPUT_PROFILE,
  MORAINE_INPUT_BASELINE,
  MORAINE_N_INPUTS
} MoraineInputId;

G_DECLARE_FINAL_TYPE (MoraineState, moraine_state, MORAINE, STATE, GObject)

MoraineState *moraine_state_new (void);

/* Calls @callback with @watcher and all that has changed, whenever one of @changes has, until
 * @watcher is disposed of. The watcher keeps the state alive. A change that a watcher makes is told
 * after all watchers have heard of the one before. */
void moraine_state_watch (MoraineState *self, MoraineChanges changes, GCallback callback,
                          gpointer watcher);

/* These stay where they are for as long as the state lives. */
const MoraineLoader *moraine_state_get_loader (MoraineState *self, MoraineInputId id);
const MoraineQuery *moraine_state_get_query (MoraineState *self);
const MoraineResult *moraine_state_get_result (MoraineState *self, MoraineResultId id);
const MoraineTheme *moraine_state_get_theme (MoraineState *self);

/* Takes what @theme holds. */
void moraine_state_set_theme (MoraineState *self, const MoraineTheme *theme);

/* Sources */

MoraineStatus moraine_state_get_status (MoraineState *self);

/* "empty", "reading", "provisional", "ready", "live" or "failed". */
const char *moraine_state_get_stage (MoraineState *self);

/* Whether there is no profile, and none is being read. */
gboolean moraine_state_is_empty (MoraineState *self);

/* Whether the file of either source has changed on disk. */
gboolean moraine_state_is_stale (MoraineState *self);

/* A source that is being read, the profile before the baseline; or NULL. */
const MoraineLoader *moraine_state_get_busy_loader (MoraineState *self);

/* The message of the last failure that left a profile on screen, or was the baseline's. */
const char *moraine_state_get_failure (MoraineState *self);

/* Must come before the first file is opened. */
void moraine_state_set_rules (MoraineState *self, MoraineRules *rules, guint n_bands);

/* A comparison ends with the profile that it was for. A folder stands for its profiles. */
void moraine_state_open (MoraineState *self, const MoraineInput *input);
void moraine_state_compare (MoraineState *self, const MoraineInput *baseline);
void moraine_state_reload (MoraineState *self);

/* Splits the band or owner that has this name, which moraine_analysis_can_split() must allow. */
void moraine_state_split (MoraineState *self, const char *name, MoraineSplitKind kind);

/* Goes back to when there were @n_splits. */
void moraine_state_unsplit (MoraineState *self, guint n_splits);

/* Returns FALSE if no file was being opened. */
gboolean moraine_state_cancel (MoraineState *self);

/* Several profiles */

/* Lists those in the files, folders and archives at @paths, and shows the largest. */
void moraine_state_open_all (MoraineState *self, const char *const *paths);

/* The profiles that were opened together, or are of one run; NULL unless there are several. */
const MoraineListing *moraine_state_get_listing (MoraineState *self);

/* Which of those a source has; or MORAINE_NONE. */
guint moraine_state_find_listed (MoraineState *self, MoraineInputId id);

/* Opens one of them in a source. The other source keeps its own. */
void moraine_state_open_listed (MoraineState *self, MoraineInputId id, guint index);

/* Recording */

/* Shows the largest process as it runs; with @compares, against the profile that is shown now. Does
 * nothing while another recording runs. */
void moraine_state_record (MoraineState *self, const MoraineRecordRequest *request,
                           gboolean compares);

/* The last recording, until something else is opened; or NULL. */
const MoraineRecording *moraine_state_get_recording (MoraineState *self);
gboolean moraine_state_is_recording (MoraineState *self);

void moraine_state_stop_recording (MoraineState *self);
void moraine_state_take_snapshot (MoraineState *self);

/* The query */

void moraine_state_set_snapshot (MoraineState *self, guint index);
void moraine_state_set_range (MoraineState *self, MoraineRange range);

/* Keeps the range on screen, so that the user can step back to it. */
void moraine_state_remember_range (MoraineState *self);
gboolean moraine_state_has_earlier_range (MoraineState *self);
void moraine_state_restore_range (MoraineState *self);

/* @profile is the one shown, the present baseline's, or NULL to stop comparing. */
void moraine_state_set_baseline (MoraineState *self, MoraineProfile *profile, guint index);

/* Moves both sides of a comparison of two runs. After that, selecting a snapshot does too. */
void moraine_state_set_pairing (MoraineState *self, MorainePairing pairing);

/* Shows only the band or owner that has this name; hides it; or with NULL, shows all again. */
void moraine_state_show_only (MoraineState *self, const char *name);
void moraine_state_hide (MoraineState *self, const char *name);

/* The folders that the user has added, besides the profile's and the working folder. */
void moraine_state_set_source_folders (MoraineState *self, const char *const *folders);

/* Says which file the one whose source is wanted is. */
void moraine_state_choose_source (MoraineState *self, const char *path);

/* @name must outlive the state. */
void moraine_state_set_page (MoraineState *self, const char *name, MorainePageNeeds needs);
void moraine_state_set_tree_kind (MoraineState *self, MoraineTreeKind kind);
void moraine_state_set_search (MoraineState *self, const char *text);
void moraine_state_set_flame_zoom (MoraineState *self, guint node);

/* Selects an owner or a band by name, and with it its row; NULL selects nothing. */
void moraine_state_select_owner (MoraineState *self, const char *owner);

/* Selects a row of the tree, and with it its owner's band. */
void moraine_state_select_node (MoraineState *self, guint node);

/* Selects a function by name, and its band if it is an owner. */
void moraine_state_select_function (MoraineState *self, const char *name);

/* Draws a line of the source that is shown over time; 0 draws none. */
void moraine_state_select_line (MoraineState *self, guint line);

/* The tree that is shown, which may be a moment behind the query; or NULL. */
static inline MoraineTree *
moraine_state_get_tree (MoraineState *self)
{
  return moraine_state_get_result (self, MORAINE_RESULT_TREE)->value;
}
