#include "reader/damage.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/units.h"

static char *describe_count_limit (const char *format, guint64 limit) G_GNUC_PRINTF (1, 0);

static char *
describe_count_limit (const char *format, guint64 limit)
{
  g_autofree char *count = moraine_format_count (limit);

  return g_strdup_printf (format, count);
}

char *
moraine_damage_describe (MoraineDamage damage, guint64 snapshot)
{
  g_autofree char *number = moraine_format_number (snapshot);

  switch (damage)
    {
    case MORAINE_DAMAGE_CUT_SNAPSHOT:
      return g_strdup (_ ("the file is cut short in the middle of a snapshot"));
    case MORAINE_DAMAGE_BAD_SNAPSHOT:
      return g_strdup_printf (_ ("snapshot %s has a missing or garbled line, and is left out"),
                              number);
    case MORAINE_DAMAGE_CUT_TREE:
      return g_strdup_printf (_ ("the file is cut short in the tree of snapshot %s"), number);
    case MORAINE_DAMAGE_LOST_NODES:
      return g_strdup_printf (_ ("the tree of snapshot %s is damaged: lines are missing from it"),
                              number);
    case MORAINE_DAMAGE_BAD_NODE:
      return g_strdup_printf (_ ("the tree of snapshot %s is damaged: this line is garbled"),
                              number);
    case MORAINE_DAMAGE_STRAY_NODE:
      return g_strdup_printf (
          _ ("the tree of snapshot %s is damaged: this line has no place in it"), number);
    case MORAINE_DAMAGE_OVERFULL:
      return g_strdup_printf (
          _ ("the tree of snapshot %s is damaged: children come to more than their parent"),
          number);
    case MORAINE_DAMAGE_LONG_LINE:
      return g_strdup_printf (_ ("a line is longer than the limit of %d MiB"),
                              MORAINE_MAX_LINE_MIB);
    case MORAINE_DAMAGE_TOO_DEEP:
      return describe_count_limit (_ ("a tree’s depth is over the limit of %s levels"),
                                   MORAINE_MAX_DEPTH);
    case MORAINE_DAMAGE_TOO_MANY_NODES:
      return describe_count_limit (_ ("a tree has more than the limit of %s nodes"),
                                   MORAINE_MAX_NODES);
    case MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS:
      return describe_count_limit (_ ("the file has more than the limit of %s snapshots"),
                                   MORAINE_MAX_SNAPSHOTS);
    case MORAINE_DAMAGE_TOO_LARGE:
      return g_strdup_printf (_ ("the unpacked size is over the limit of %d GiB"),
                              MORAINE_MAX_UNPACKED_GIB);
    case MORAINE_DAMAGE_NONE:
    default:
      g_return_val_if_reached (NULL);
    }
}

void
moraine_damage_set_error (MoraineDamage damage, guint64 snapshot, GError **error)
{
  g_autofree char *text = moraine_damage_describe (damage, snapshot);

  g_set_error_literal (
      error, MORAINE_ERROR,
      moraine_damage_is_limit (damage) ? MORAINE_ERROR_LIMIT : MORAINE_ERROR_DAMAGED, text);
}
