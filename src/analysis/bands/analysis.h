/* A profile seen through one set of rules: all that the chart needs, from one pass over the
 * file. It never changes, and may be shared between threads. */
#pragma once

#include "analysis/bands/bands.h"
#include "analysis/owners/name.h"

typedef struct _MoraineAnalysis MoraineAnalysis;

struct _MoraineAnalysis
{
  MoraineProfile *profile;
  MoraineRules *rules;
  MoraineOwnerTable *owner_table;
  GArray *ranking; /* the owners' ids, as moraine_ranking_rank() orders them for the whole run */
  MoraineBands *bands;      /* owners in the order of the ranking, then the other kinds */
  MoraineBands *stacked;    /* the same, in the order of a chart */
  guint n_wanted;           /* how many owners may have a band */
  MoraineAnalysis *unsplit; /* the analysis of which this one is a band; or NULL */

  /*< private >*/
  GHashTable *highs; /* owner-highs.c sets it, once */
};

/* Analyses a profile that is already open. Here and below, @like may be an analysis whose colours
 * and order of bands are kept as far as they can be, or NULL. */
MoraineAnalysis *moraine_analysis_new (MoraineProfile *profile, MoraineRules *rules, guint n_bands,
                                       const MoraineAnalysis *like,
                                       const MoraineReadOptions *options, GError **error);

/* Makes an analysis of a survey for an owner table. With @extends, @like is of a part
 * of the same file, whose trees need not be seen again. */
MoraineAnalysis *moraine_analysis_conclude (MoraineProfile *profile, MoraineSurvey *survey,
                                            guint n_bands, const MoraineAnalysis *like,
                                            gboolean extends, const MoraineReadOptions *options,
                                            GError **error);

/* Analyses the bytes of some owners of @self. @profile is its own, or that thinned. Takes what
 * @split holds, which needs no `passed`. */
MoraineAnalysis *moraine_analysis_split (MoraineAnalysis *self, MoraineProfile *profile,
                                         MoraineSplit split, const MoraineAnalysis *like,
                                         const MoraineReadOptions *options, GError **error);

/* The same of a part of the run, for which nothing is read. Its owners' names are those of @self.
 */
MoraineAnalysis *moraine_analysis_crop (MoraineAnalysis *self, MoraineRange range);

/* The runtime's bytes in the largest tree, if they are over half of it and yet not all that has a
 * name; or else 0. */
guint64 moraine_analysis_get_drowning (const MoraineAnalysis *self);

static inline gboolean
moraine_analysis_is_runtime (const MoraineAnalysis *self, const char *name)
{
  return moraine_name_find_runtime (name, self->profile->run.has_pages) != MORAINE_NONE;
}

/* Whether the band or owner that has this name is one that can be split. */
gboolean moraine_analysis_can_split (const MoraineAnalysis *self, const char *name,
                                     MoraineSplitKind kind);

static inline const char *
moraine_analysis_get_ranked (const MoraineAnalysis *self, guint rank)
{
  return moraine_strings_get (self->owner_table->owners,
                              g_array_index (self->ranking, guint32, rank));
}

static inline gboolean
moraine_analysis_has_owner (const MoraineAnalysis *self, const char *name)
{
  return moraine_strings_lookup (self->owner_table->owners, name) != MORAINE_NONE;
}

/* NULL if it is of all memory. */
static inline const MoraineSplit *
moraine_analysis_get_split (const MoraineAnalysis *self)
{
  return self->unsplit != NULL
             ? moraine_rules_get_split (self->rules, moraine_rules_count_splits (self->rules) - 1)
             : NULL;
}

MORAINE_DECLARE_REFERENCES (MoraineAnalysis, moraine_analysis)
