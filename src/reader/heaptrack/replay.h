/* Follows the lines of a heaptrack file, of any format, into a table of stacks and samples. */
#pragma once

#include "model/run.h"
#include "reader/heaptrack/frames.h"
#include "reader/heaptrack/sampler.h"

typedef struct
{
  MoraineFrames frames;
  MoraineSampler *sampler;
  GString *command;
  GArray *warnings;
  GPtrArray *known_leaks;
  guint64 line;         /* the number of the last one that was read */
  MoraineDamage damage; /* of that line, if no more can be read after it */
  gboolean has_events;
  gboolean is_attached; /* heaptrack joined a program that was running */
  gboolean is_closing;  /* the first of the two comments that end a file has come */
  gboolean is_closed;
  gboolean was_recorded; /* by Moraine's recorder, so that its `blind_spots` are all there are */
  MoraineBlindSpots blind_spots;

  /*< private >*/
  guint format;
  gboolean has_system_line;
  gboolean is_in_command;
  guint64 page_size;
  guint64 newest;     /* the site or pointer of the last event, + 1, if that was an allocation */
  guint64 clock_line; /* the last of the time or the resident size */
  guint64 event_line;
  guint64 pool_line; /* at which it was freed */
  guint32 pool;      /* the site of libstdc++'s pool while that is allocated, or MORAINE_NONE */
  gboolean has_seen_pool;
  GArray *fields;
  GHashTable *sites; /* in format 0: by size and stack, and by pointer */
  GHashTable *blocks;
} MoraineReplay;

/* The command may run over several lines if the file @has_system_line, which ends it. */
MoraineReplay *moraine_replay_new (gboolean has_system_line);
void moraine_replay_free (MoraineReplay *self);

/* The text is whole lines, each with its line end. Eight more bytes after it must be readable. */
void moraine_replay_read (MoraineReplay *self, const char *text, const char *end);

MoraineRunEnd moraine_replay_judge_end (const MoraineReplay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineReplay, moraine_replay_free)
