/* A profile seen through one set of rules: all that the chart needs, from one pass over the
 * file. It never changes, and may be shared between threads. */
#pragma once

#include "analysis/bands.h"

typedef struct
{
  MoraineProfile *profile;
  MoraineRules *rules;
  MoraineOwnerTable *owner_table;
  MoraineBands *bands;
} MoraineAnalysis;

/* Opens a profile as moraine_profile_open() does, with up to @n_bands owners as bands. */
MoraineAnalysis *moraine_analysis_open (const char *path, MoraineRules *rules, guint n_bands,
                                        const MoraineReadOptions *options, GError **error);

/* Analyses a profile that is already open. */
MoraineAnalysis *moraine_analysis_new (MoraineProfile *profile, MoraineRules *rules, guint n_bands,
                                       const MoraineReadOptions *options, GError **error);

MoraineAnalysis *moraine_analysis_ref (MoraineAnalysis *self);
void moraine_analysis_unref (MoraineAnalysis *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineAnalysis, moraine_analysis_unref)
