/* Remembers what the rules said of each label, so that each view of a profile need not work it out
 * again. It serves any thread, and the last two layouts: a profile's and its baseline's. */
#pragma once

#include "model/layout.h"

typedef struct
{
  guint8 role;
  guint8 code;
  guint8 has_code;
} MoraineJudgement;

typedef struct _MoraineJudgements MoraineJudgements;

MoraineJudgements *moraine_judgements_new (void);
void moraine_judgements_free (MoraineJudgements *self);

gboolean moraine_judgements_find (MoraineJudgements *self, MoraineLayout *layout, const char *label,
                                  MoraineJudgement *judgement);
void moraine_judgements_add (MoraineJudgements *self, MoraineLayout *layout, const char *label,
                             MoraineJudgement judgement);
