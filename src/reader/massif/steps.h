/* Reads a raw Massif file in steps: one that is too large to wait for, or is still arriving. Each
 * step makes a new profile, and one survey is handed from step to step. Without an error, a failure
 * leaves the file to the importer. */
#pragma once

#include "reader/profile.h"

/* Reads a few trees from across the file of @self, which has been begun, and its end. */
gboolean moraine_steps_sample (MoraineProfile *self, MoraineSurvey *survey,
                               const MoraineReadOptions *options, GError **error);

/* Reads about @n_bytes more of the file, which may have grown. The result is whole if that reaches
 * the end. What is arriving never is, and is read to exactly @n_bytes from its start. */
MoraineProfile *moraine_steps_read_on (const MoraineProfile *profile, guint64 n_bytes,
                                       MoraineSurvey *survey, const MoraineReadOptions *options,
                                       GError **error);
