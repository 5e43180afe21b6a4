/* The options that choose a chart's bands, which `bands` and `export` share. */
#pragma once

#include "analysis/bands/band-choice.h"
#include "cli/invocation.h"

typedef struct
{
  char *split;
  GStrv only;
  GStrv hidden;
  GOptionEntry entries[4];
} MoraineBandOptions;

/* Sets up the entries, which point into @self. */
void moraine_band_options_init (MoraineBandOptions *self);
void moraine_band_options_clear (MoraineBandOptions *self);

/* Analyses the invocation's file, and splits it. */
MoraineAnalysis *moraine_band_options_analyse (MoraineBandOptions *self,
                                               MoraineInvocation *invocation, GError **error);

MoraineBands *moraine_band_options_choose (const MoraineBandOptions *self,
                                           const MoraineAnalysis *analysis,
                                           MoraineBandChoice choice, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineBandOptions, moraine_band_options_clear)
