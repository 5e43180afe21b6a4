/* How many bytes each owner has in each tree, gathered by a survey. So that memory does not follow
 * the file's size, only a tree's largest owners are kept, and any that are pinned. */
#pragma once

#include "analysis/owners/rules.h"
#include "model/strings.h"
#include "reader/profile.h"

typedef struct
{
  MoraineRules *rules;
  const char *const *pinned; /* names of owners; may be NULL */
} MoraineOwnerTableRequest;

typedef struct
{
  guint64 bytes;
  guint32 owner;
} MoraineOwnerBytes;

typedef struct
{
  guint64 snapshot;                 /* its number */
  const MoraineOwnerBytes *entries; /* in no order, and none of them 0 */
  guint32 n_entries;
  gboolean truncated;
  guint64 below_threshold;
  guint64 unsure; /* charged to a callee only because its callers are below the threshold */
  guint64
      sum; /* of all owners and the bytes below the threshold; less than the heap under a split */
} MoraineOwnerTableRow;

typedef struct
{
  MoraineStrings *owners;
  MoraineOwnerTableRow *rows; /* one for each of the timeline's trees */
  guint n_rows;

  /*< private >*/
  GPtrArray *storage;
} MoraineOwnerTable;

/* A survey that gathers an owner table. @request must outlive it. */
MoraineSurvey moraine_owner_table_survey (MoraineOwnerTableRequest *request);

/* Takes the results out of a survey, which can then go on. Trees that it has not seen are taken
 * from @earlier, which may be NULL. */
MoraineOwnerTable *moraine_owner_table_new (MoraineSurvey *survey, const MoraineTimeline *timeline,
                                            const MoraineOwnerTable *earlier);

/* The rows of the trees that @timeline has. What is counted is counted from its first on. */
MoraineOwnerTable *moraine_owner_table_crop (const MoraineOwnerTable *self,
                                             const MoraineTimeline *timeline);
void moraine_owner_table_free (MoraineOwnerTable *self);

/* The bytes of @n owners: the first one's in every tree, then the next one's. */
guint64 *moraine_owner_table_tabulate (const MoraineOwnerTable *self, const guint32 *owners,
                                       guint n);

/* The names of the owners that match @glob, as they are written or as a pattern of frames. */
GStrv moraine_owner_table_match (const MoraineOwnerTable *self, const char *glob);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineOwnerTable, moraine_owner_table_free)
