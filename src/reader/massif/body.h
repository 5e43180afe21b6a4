/* Where things lie in a file of raw Massif text: the contents of such a profile. */
#pragma once

#include "reader/profile.h"

#define MORAINE_START_OF_FILE ((MorainePlace){ 0, 1 })
#define MORAINE_END_OF_FILE G_MAXUINT64

typedef struct
{
  guint64 offset;
  guint64 line; /* 0 if it is not known */
} MorainePlace;

/* A snapshot as a pass finds it. */
typedef struct
{
  MoraineSnapshot snapshot;
  MorainePlace tree;
} MoraineEntry;

typedef struct
{
  MorainePlace start;  /* of the first snapshot */
  MorainePlace *trees; /* for each snapshot of the timeline */
  MorainePlace next;   /* from where the file has yet to be read, or would be if it grew */
  guint n_settled;     /* how many snapshots lie before that */
  gboolean is_checked; /* every line was, when the file was opened */
} MoraineBody;

static inline MoraineBody *
moraine_body_get (const MoraineProfile *profile)
{
  return profile->contents;
}
