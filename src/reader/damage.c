#include "reader/damage.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "model/format.h"
#include "model/limits.h"

char *
moraine_damage_describe (MoraineDamage damage, guint64 snapshot)
{
  static const struct
  {
    const char *format;
    guint64 limit;
  } texts[] = {
    [MORAINE_DAMAGE_CUT_SNAPSHOT] = { N_ ("the file is cut short in the middle of a snapshot") },
    [MORAINE_DAMAGE_BAD_SNAPSHOT] = { N_ (
        "snapshot %s has a missing or garbled line, and is left out") },
    [MORAINE_DAMAGE_CUT_TREE] = { N_ ("the file is cut short in the tree of snapshot %s") },
    [MORAINE_DAMAGE_LOST_NODES] = { N_ (
        "the tree of snapshot %s is damaged: lines are missing from it") },
    [MORAINE_DAMAGE_BAD_NODE] = { N_ ("the tree of snapshot %s is damaged: this line is garbled") },
    [MORAINE_DAMAGE_STRAY_NODE] = { N_ (
        "the tree of snapshot %s is damaged: this line has no place in it") },
    [MORAINE_DAMAGE_OVERFULL] = { N_ (
        "the tree of snapshot %s is damaged: children come to more than their parent") },
    [MORAINE_DAMAGE_BAD_LINE] = { N_ ("this line is garbled") },
    [MORAINE_DAMAGE_UNDEFINED] = { N_ ("this line has an index that no earlier line defines") },
    [MORAINE_DAMAGE_CIRCLE] = { N_ ("this stack node is its own caller") },
    [MORAINE_DAMAGE_STRAY_FREE] = { N_ ("this line frees a block that is not allocated") },
    [MORAINE_DAMAGE_LOST_STRINGS] = { N_ (
        "the file has not as many strings as this line says, so names may be wrong") },
    [MORAINE_DAMAGE_SECOND_RUN] = { N_ ("another recording begins here") },
    [MORAINE_DAMAGE_LONG_LINE] = { N_ ("a line is longer than the limit of %s MiB"),
                                   MORAINE_MAX_LINE_MIB },
    [MORAINE_DAMAGE_TOO_DEEP] = { N_ ("a tree’s depth is over the limit of %s levels"),
                                  MORAINE_MAX_DEPTH },
    [MORAINE_DAMAGE_TOO_MANY_NODES] = { N_ ("a tree has more than the limit of %s nodes"),
                                        MORAINE_MAX_NODES },
    [MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS] = { N_ ("the file has more than the limit of %s snapshots"),
                                            MORAINE_MAX_SNAPSHOTS },
    [MORAINE_DAMAGE_TOO_LARGE] = { N_ ("the unpacked size is over the limit of %s GiB"),
                                   MORAINE_MAX_UNPACKED_GIB },
    [MORAINE_DAMAGE_TOO_MANY_ENTRIES] = { N_ ("the file has more than the limit of %s strings, "
                                              "frames, stack nodes or sizes"),
                                          MORAINE_MAX_ENTRIES },
    [MORAINE_DAMAGE_TOO_MANY_NAMES] = { N_ ("the file’s names come to more than the limit of %s "
                                            "MiB"),
                                        MORAINE_MAX_NAMES_MIB },
    [MORAINE_DAMAGE_TOO_MANY_BYTES] = { N_ ("the bytes allocated are over the limit of %s EiB"),
                                        8 },
    [MORAINE_DAMAGE_NEW_FORMAT] = { N_ ("this format of heaptrack is newer than %s, the last that "
                                        "Moraine reads"),
                                    3 },
    [MORAINE_DAMAGE_NOT_INTERPRETED] = { N_ (
        "this is a raw recording of heaptrack, which has no names "
        "yet; where the program is, run “zstd -dc FILE | "
        "/usr/lib/heaptrack/libexec/heaptrack_interpret >NEW”") },
  };
  g_autofree char *figure = moraine_damage_is_limit (damage)
                                ? moraine_format_count (texts[damage].limit)
                                : moraine_format_number (snapshot);

  return g_strdup_printf (_ (texts[damage].format), figure);
}

void
moraine_damage_set_error (MoraineDamage damage, guint64 snapshot, GError **error)
{
  g_autofree char *text = moraine_damage_describe (damage, snapshot);

  g_set_error_literal (
      error, MORAINE_ERROR,
      moraine_damage_is_limit (damage) ? MORAINE_ERROR_LIMIT : MORAINE_ERROR_DAMAGED, text);
}
