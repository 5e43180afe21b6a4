/* What the tests and the fuzzers share. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/trees/derived-tree.h"

#define TEST_HEADER "desc: (none)\ncmd: ./demo\ntime_unit: i\n"

/* Appends a snapshot. @tree is its lines, or NULL. */
void test_add_snapshot (GString *text, guint number, guint64 time, guint64 heap, const char *tree);

/* A sound profile of random trees, with labels that look like other lines of the format. */
char *test_make_profile (guint32 seed, guint n_snapshots);

/* Opens @text from a real file, as a user's would be. @options may be NULL. */
MoraineProfile *test_open (const char *text, gsize length, const MoraineReadOptions *options,
                           GError **error);

/* Analyses @text, which must be sound, under the built-in rules. */
MoraineAnalysis *test_analyse (const char *text, guint n_bands);
MoraineAnalysis *test_analyse_sample (void);
MoraineAnalysis *test_analyse_profile (MoraineProfile *profile, guint n_bands);

/* The profile as raw Massif text, or as a report with all of its nodes. */
char *test_dump (const MoraineProfile *profile);
char *test_report (const MoraineProfile *profile);

/* Asserts that @input opens without a warning, and that its dump is @expected. */
void test_assert_reads_as (const char *input, const MoraineReadOptions *options,
                           const char *expected);

/* Asserts that they add up to the total at every snapshot. */
void test_check_bands (const MoraineBands *bands);

/* Opens any bytes. If they are a profile, asserts what must hold of every profile; @with_views, of
 * its trees and splits too, which takes several times as long. */
void test_exercise (const char *bytes, gsize length, gboolean with_views);

/* Asserts what must hold of taking any label apart. */
void test_exercise_label (const char *bytes, gsize length);
