/* Tells apart inlined functions that have one name. Valgrind gives them neither class nor
 * parameters, so Cache::add and Log::add are both "add". Lines that were inlined at the same call
 * belong to one function; lines that never were are taken for different ones. */
#pragma once

#include "model/frame.h"

typedef struct _MoraineNamesakes MoraineNamesakes;

MoraineNamesakes *moraine_namesakes_new (void);
void moraine_namesakes_free (MoraineNamesakes *self);

/* Notes that a line was inlined into @host. */
void moraine_namesakes_add (MoraineNamesakes *self, const MoraineFrame *inlined,
                            const MoraineFrame *host);

/* Whether a function of the same name in another file could be mistaken for the one at hand. */
typedef gboolean (*MoraineRivalFunc) (gconstpointer data, const MoraineFrame *other);

/* The first known line of the frame's function, or 0 if it has no namesake. */
guint moraine_namesakes_find_line (const MoraineNamesakes *self, const MoraineFrame *frame,
                                   MoraineRivalFunc is_rival, gconstpointer data);

/* Whether a function of this name was inlined from this file. */
gboolean moraine_namesakes_has (const MoraineNamesakes *self, const MoraineFrame *frame);
