/* What the user has selected. It is kept by name, so that it holds for the next tree too. */
#pragma once

#include "analysis/bands/bands.h"
#include "model/tree.h"

typedef enum
{
  MORAINE_SELECTED_BAND, /* or nothing, if there is no owner */
  MORAINE_SELECTED_ROW,
  MORAINE_SELECTED_FUNCTION,
} MoraineSelectionKind;

/* The kind says what was chosen. The other fields are filled in to go with it, and may be NULL. */
typedef struct
{
  MoraineSelectionKind kind;
  char *owner;    /* or the name of a band */
  char *function; /* of the row, if there is one */
  GStrv path;     /* of the row */
  guint node;     /* the row in the tree that is shown, or MORAINE_NONE */
  char *label;    /* of the row's frame, whose source is shown */
  char *line;     /* "FILE:LINE", if a line of that source is drawn over time */
} MoraineSelection;

void moraine_selection_copy (MoraineSelection *copy, const MoraineSelection *self);

/* Selects nothing. */
void moraine_selection_clear (MoraineSelection *self);

/* Selects a band or a function. Its row is found by moraine_selection_locate(). */
void moraine_selection_set (MoraineSelection *self, MoraineSelectionKind kind, const char *owner,
                            const char *function);
void moraine_selection_set_row (MoraineSelection *self, const MoraineTree *tree, guint node);

/* Finds the row in @tree, which may be NULL. A path that it lacks is kept for the next tree. */
void moraine_selection_locate (MoraineSelection *self, const MoraineTree *tree,
                               const MoraineBands *bands);
