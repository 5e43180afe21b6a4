/* What a recording lacks. The recorder states it in the file as marks: phrases in brackets, at the
 * end of Massif's `desc:` line or of a comment in heaptrack's file, where other readers pass over
 * them. The marks are a stored format, and never change. */
#pragma once

#include <glib.h>

/* Starts the comment. */
#define MORAINE_BLIND_SPOTS_COMMENT "# moraine:"

typedef enum
{
  MORAINE_BLIND_UNFINISHED = 1 << 0,    /* the recorder has not come to its end, or never did */
  MORAINE_BLIND_END_MISSING = 1 << 1,   /* the process went on after the last that was seen of it */
  MORAINE_BLIND_KILLED = 1 << 2,        /* by a signal that was no request to stop */
  MORAINE_BLIND_STARTED = 1 << 3,       /* a process that was not recorded */
  MORAINE_BLIND_BECAME = 1 << 4,        /* by exec, a program that was not recorded */
  MORAINE_BLIND_START_MISSING = 1 << 5, /* heaptrack joined a program that was running */

  /* These have no mark. They are found in the profile. */
  MORAINE_BLIND_LAUNCHER = 1 << 6,
  MORAINE_BLIND_ALLOCATOR = 1 << 7,
  MORAINE_BLIND_CUT_PATHS = 1 << 8,
  MORAINE_BLIND_THRESHOLD = 1 << 9,
} MoraineBlindSpots;

#define MORAINE_BLIND_ABOUT_THE_END                                                                \
  (MORAINE_BLIND_UNFINISHED | MORAINE_BLIND_END_MISSING | MORAINE_BLIND_KILLED)

#define MORAINE_BLIND_SPOTS_FOREACH(spot, spots)                                                   \
  for (MoraineBlindSpots spot = 1; (spot) <= (spots); (spot) <<= 1)                                \
    if (((spot) & (spots)) != 0)

/* Of a single one: its word in JSON, and translated sentences: the cause, and what to do. */
const char *moraine_blind_spots_get_kind (MoraineBlindSpots spot);
const char *moraine_blind_spots_describe (MoraineBlindSpots spot);

/* Returns @text followed by the marks of @spots. */
char *moraine_blind_spots_mark (const char *text, MoraineBlindSpots spots);

/* Cuts the marks off the end of @text, and returns what they say. */
MoraineBlindSpots moraine_blind_spots_take_marks (char *text);
