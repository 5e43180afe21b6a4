/* What is said of two runs, the same in the window, in pictures and in text. All is translated. */
#pragma once

#include "analysis/findings/outcome.h"

/* "Stopped growing: parse, refill" */
char *moraine_outcome_words_in_brief (const MoraineOutcome *self);

/* The same without growth that only goes on, or a hitch. The programs must not be different. */
char *moraine_outcome_words_for_lead (const MoraineOutcome *self);

/* "but the new run is shorter"; or NULL. */
const char *moraine_outcome_words_for_hitch (const MoraineOutcome *self);

/* "Stopped growing: parse (1.4 MiB → 0.6 MiB). Nothing is growing now." */
char *moraine_outcome_words_for_growth (const MoraineOutcome *self);

/* Its last sentence, on all that it does not name; it may be empty. */
const char *moraine_outcome_words_for_rest (const MoraineOutcome *self);

/* "Peak 19.2 MiB → 19.6 MiB (+418 KiB), end 14.1 MiB → 9.0 MiB (−5.1 MiB).", and whether one run is
 * much longer. */
char *moraine_outcome_words_for_totals (const MoraineOutcome *self);

/* Translated: "stopped growing", and so on. */
const char *moraine_outcome_words_for_kind (MoraineTurnKind kind);

/* "parse. Before: grew from 0.6 MiB to 1.4 MiB. After: level at 95.0 KiB." */
char *moraine_outcome_words_for_turn (const MoraineTurn *turn, MoraineMeasure measure);
