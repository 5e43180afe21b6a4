/* Runs of rows that say little, and are shown as one until they are opened: frames of runtimes and
 * libraries, and recursion. A run does not branch, and never holds an owner. */
#pragma once

#include "model/tree.h"

typedef enum
{
  MORAINE_FOLD_RUNTIME,
  MORAINE_FOLD_LIBRARY,
  MORAINE_FOLD_RECURSION,
} MoraineFoldKind;

typedef struct
{
  guint length; /* the run is this many consecutive nodes; 1 if nothing is folded */
  MoraineFoldKind kind;
} MoraineFold;

/* The run that starts at @node. */
MoraineFold moraine_fold_find (const MoraineTree *tree, guint node);

/* "5 runtime frames" */
char *moraine_fold_describe (MoraineFold fold);

/* A run of a library's frames bears the name of the first that has one, or else the library's. */
char *moraine_fold_get_name (const MoraineTree *tree, guint node, MoraineFold fold);
