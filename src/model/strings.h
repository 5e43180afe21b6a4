/* Interned labels and names. Each distinct string is stored once and known by a small id;
 * ids count up from 0. A table that is no longer added to may be shared between threads. */
#pragma once

#include "model/references.h"
#include "model/snapshot.h"

typedef struct _MoraineStrings MoraineStrings;

MoraineStrings *moraine_strings_new (void);

/* Returns the id of @text, which is stored as by moraine_text_clean(). */
guint32 moraine_strings_intern_len (MoraineStrings *self, const char *text, gsize length);

/* The same, but quicker if @text came after the string @previous the last time too. */
guint32 moraine_strings_intern_after (MoraineStrings *self, guint32 previous, const char *text,
                                      gsize length);
guint32 moraine_strings_intern (MoraineStrings *self, const char *text);

/* Returns the id of @text, or MORAINE_NONE. */
guint32 moraine_strings_lookup (const MoraineStrings *self, const char *text);

const char *moraine_strings_get (const MoraineStrings *self, guint32 id);
guint32 moraine_strings_count (const MoraineStrings *self);

/* Roughly how many bytes the table holds. */
gsize moraine_strings_footprint (const MoraineStrings *self);

MORAINE_DECLARE_REFERENCES (MoraineStrings, moraine_strings)
