/* The ways in which input can be damaged or too large. */
#pragma once

#include <glib.h>

typedef enum
{
  MORAINE_DAMAGE_NONE,
  MORAINE_DAMAGE_CUT_SNAPSHOT,
  MORAINE_DAMAGE_BAD_SNAPSHOT,
  MORAINE_DAMAGE_CUT_TREE,
  MORAINE_DAMAGE_LOST_NODES,
  MORAINE_DAMAGE_BAD_NODE,
  MORAINE_DAMAGE_STRAY_NODE,
  MORAINE_DAMAGE_OVERFULL,
  MORAINE_DAMAGE_BAD_LINE,
  MORAINE_DAMAGE_UNDEFINED,
  MORAINE_DAMAGE_CIRCLE,
  MORAINE_DAMAGE_STRAY_FREE,
  MORAINE_DAMAGE_LOST_STRINGS,
  MORAINE_DAMAGE_SECOND_RUN,

  /* From here on they are limits, past which a file is refused. */
  MORAINE_DAMAGE_LONG_LINE,
  MORAINE_DAMAGE_TOO_DEEP,
  MORAINE_DAMAGE_TOO_MANY_NODES,
  MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS,
  MORAINE_DAMAGE_TOO_LARGE,
  MORAINE_DAMAGE_TOO_MANY_ENTRIES,
  MORAINE_DAMAGE_TOO_MANY_NAMES,
  MORAINE_DAMAGE_TOO_MANY_BYTES,
  MORAINE_DAMAGE_NEW_FORMAT,
  MORAINE_DAMAGE_NOT_INTERPRETED,
} MoraineDamage;

static inline gboolean
moraine_damage_is_limit (MoraineDamage damage)
{
  return damage >= MORAINE_DAMAGE_LONG_LINE;
}

/* Each tells of the damage as found in the snapshot with the number @snapshot. */
char *moraine_damage_describe (MoraineDamage damage, guint64 snapshot);
void moraine_damage_set_error (MoraineDamage damage, guint64 snapshot, GError **error);
