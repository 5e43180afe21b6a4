/* Finds the files that are snapshots of one run, and makes one profile of them. */
#pragma once

#include "analysis/listed-profile.h"

/* @profiles is an array of MoraineListed, whose order is lost. */
void moraine_snapshot_files_merge (GArray *profiles, const MoraineReadOptions *options);
