/* The sentences that sum up a profile, the same in the window, in pictures and in text. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/trees/derived-tree.h"

/* The command on one line, or the file's name where there is none. */
char *moraine_headline_title (const MoraineProfile *profile);

/* "old.out → new.out" */
char *moraine_headline_files (const MoraineProfile *baseline, const MoraineProfile *profile);

/* "23.2 MiB"; in a page profile, "23.2 MiB mapped", as Massif does not know what was touched. */
char *moraine_headline_amount (const MoraineProfile *profile, guint64 amount);

/* "Peak 23.2 MiB at snapshot 44" */
char *moraine_headline_peak (const MoraineProfile *profile);

/* "Peak 23.2 MiB" */
char *moraine_headline_highest (const MoraineProfile *profile);

/* "parse 16.3 MiB": the largest owner in the largest tree; or NULL. */
char *moraine_headline_owner (const MoraineAnalysis *analysis);

/* "From 34 M to 60 M", and "highest 5.8 MiB · −162 KiB from start to end". */
char *moraine_headline_range (MoraineTimeUnit unit, MoraineRange range);
char *moraine_headline_range_figures (const MoraineProfile *profile, MoraineRange range);

/* The two as one line, with the unit. */
char *moraine_headline_part (const MoraineProfile *profile, MoraineRange range);

/* "Without 432.0 MiB of the runtime’s own" */
char *moraine_headline_runtime (guint64 bytes);

/* "Largest heap 2.0 MiB (2,097,152 B), largest stacks 48.0 KiB (49,152 B)"; NULL without stacks. */
char *moraine_headline_peaks_apart (const MoraineTimeline *timeline);

/* A sentence on Massif's own mark of the peak, or NULL unless that misleads. */
char *moraine_headline_mark (const MoraineTimeline *timeline);

/* "parse by line", and with all that came before, "All memory › parse by line". */
char *moraine_headline_split (const MoraineSplit *split);
char *moraine_headline_scope (const MoraineAnalysis *analysis);

/* "heap profile · 96 snapshots, 17 with a tree" */
char *moraine_headline_contents (const MoraineProfile *profile);

/* "Snapshot 44 · 14.5 M instructions · 23.2 MiB" */
char *moraine_headline_snapshot (const MoraineTimeline *timeline, guint index);

/* "heap 22.7 MiB, overhead 527.3 KiB, stacks 0 B", with each size as @format gives it. */
char *moraine_headline_parts (const MoraineSnapshot *snapshot,
                              char *(*format) (MoraineMeasure measure, guint64 bytes));

/* Those parts to the byte; or the exact total, in a run that has no parts. */
char *moraine_headline_details (const MoraineProfile *profile, guint index);

/* "Allocations: 5,112, of which 5,009 temporary, …". The run must have counts. */
char *moraine_headline_counts (const MoraineProfile *profile);

/* "+2.3 MiB from snapshot 30 of old.out (20.9 MiB) to snapshot 44 of new.out (23.2 MiB)" */
char *moraine_headline_change (const MoraineMoment *baseline, const MoraineMoment *moment);
