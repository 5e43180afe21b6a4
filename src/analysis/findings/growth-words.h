/* What is said of growth, the same in the window and in text. All is translated. */
#pragma once

#include "analysis/findings/growth.h"

/* "Growing", "Not growing", "Cannot tell", and so on. */
const char *moraine_growth_words_for_trend (const MoraineGrowth *growth);

/* "Growing: parse, refill"; NULL if nothing is. */
char *moraine_growth_words_in_brief (const GArray *growths);

/* "37 KiB per 1 M instructions"; empty for what is level. */
char *moraine_growth_words_for_rate (const MoraineGrowth *growth, MoraineTimeUnit unit);

/* Adds what would name the growth that has no owner. */
void moraine_growth_words_advise (const MoraineAnalysis *analysis, const GArray *growths,
                                  GStrvBuilder *advice);

/* What a recording lacks that cannot tell, and how to make a better one. */
const char *moraine_growth_words_for_doubt (const MoraineProfile *profile);
