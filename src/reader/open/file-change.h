/* What has become of a profile's file: it has grown, or has been replaced by a longer version of
 * the run, or by another run. */
#pragma once

#include "reader/profile.h"

typedef enum
{
  MORAINE_FILE_UNCHANGED,
  MORAINE_FILE_GROWN,
  MORAINE_FILE_SIMILAR, /* it may be a longer version of the same run */
  MORAINE_FILE_DIFFERENT,
} MoraineFileChange;

/* What has become of the file at @path, which was as @seen when @profile was read from it. */
MoraineFileChange moraine_file_change_find (const MoraineProfileFile *seen,
                                            const MoraineProfile *profile, const char *path);

/* Whether @later has the snapshots of @earlier, or those that Massif has kept of them, and more. */
gboolean moraine_file_change_is_same_run (const MoraineProfile *earlier,
                                          const MoraineProfile *later);
