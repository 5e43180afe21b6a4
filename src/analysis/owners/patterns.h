/* A set of globs over frames, each NAME or NAME@FILE. data/allocators.rules explains them. */
#pragma once

#include "model/frame.h"

typedef struct _MorainePatterns MorainePatterns;

MorainePatterns *moraine_patterns_new (void);
void moraine_patterns_free (MorainePatterns *self);

void moraine_patterns_add (MorainePatterns *self, const char *pattern);

/* @qualified is the frame's function in the form MORAINE_SYMBOL_QUALIFIED. */
gboolean moraine_patterns_match (const MorainePatterns *self, const MoraineFrame *frame,
                                 const char *qualified);

/* The same for a label, or the name of an owner or a band. */
gboolean moraine_patterns_match_name (const MorainePatterns *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MorainePatterns, moraine_patterns_free)
