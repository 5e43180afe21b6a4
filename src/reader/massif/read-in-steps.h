/* Reads a raw Massif file in steps: one that is too large to wait for, or is still arriving. These
 * are moraine_profile_open_sample() and moraine_profile_read_on() for that kind. */
#pragma once

#include "reader/profile.h"

/* @self has been begun. Returns FALSE without an error if it is for the importer. */
gboolean moraine_steps_sample (MoraineProfile *self, MoraineSurvey *survey,
                               const MoraineReadOptions *options, GError **error);
MoraineProfile *moraine_steps_read_on (const MoraineProfile *profile, guint64 n_bytes,
                                       MoraineSurvey *survey, const MoraineReadOptions *options,
                                       GError **error);
