/* What is to be recorded, and how. */
#pragma once

#include "model/run.h"

typedef struct
{
  GStrv command; /* the program and its arguments; or NULL, to attach to `pid` */
  GPid pid;
  char *folder;      /* to run in; NULL for the present one */
  GStrv environment; /* each NAME=VALUE is added to the present one; may be NULL */
  char *output;      /* NULL for the engine's usual name */
  MoraineEngineKind engine;

  /* Massif's alone. */
  double interval;     /* between snapshots at first, in seconds; 0 to let the recorder choose */
  gboolean is_watched; /* so the first answer comes soon, and has all that happened before it */
  gboolean pages_as_heap;
  gboolean stacks;
  gboolean no_children;
  MoraineTimeUnit time_unit;
  GStrv skipped;        /* globs of children that are to run without Valgrind; may be NULL */
  GStrv massif_options; /* may be NULL */
} MoraineRecordRequest;

void moraine_record_request_copy (MoraineRecordRequest *copy, const MoraineRecordRequest *request);
void moraine_record_request_clear (MoraineRecordRequest *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineRecordRequest, moraine_record_request_clear)
