/* The most that some part of a heap has held at any one event, which no snapshot need have caught.
 */
#pragma once

#include "reader/profile.h"

/* Reads the file at @path again, from which @profile came; its run must have every stack. Raises
 * each of the @n @highs to the largest sum that @visitor would tally under that key. */
gboolean moraine_highs_find (const MoraineProfile *profile, const char *path,
                             MoraineVisitor *visitor, guint64 *highs, guint n, GError **error);
