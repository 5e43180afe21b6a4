#include "cli/arguments.h"

#include <glib/gi18n.h>

#include "analysis/findings/growth.h"
#include "model/error.h"

gboolean
moraine_arguments_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (MORAINE_ERROR, MORAINE_ERROR_USAGE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
moraine_arguments_read_choice (const char *option, const char *text, const char *const *choices,
                               guint *choice, GError **error)
{
  g_autofree char *all = g_strjoinv (", ", (GStrv) choices);

  for (guint i = 0; text != NULL && choices[i] != NULL; i++)
    if (g_str_equal (text, choices[i]))
      {
        *choice = i;
        return TRUE;
      }
  return text == NULL ||
         moraine_arguments_refuse (error,
                                   /* Translators: an option, what was typed, and a list of words */
                                   _ ("%s cannot be “%s”; it is one of: %s"), option, text, all);
}

gboolean
moraine_arguments_read_amount (const char *option, const char *text, MoraineMeasure measure,
                               guint64 *amount, GError **error)
{
  if (text != NULL && moraine_measure_is_count (measure))
    return g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT64, amount, NULL) ||
           /* Translators: an option, and what was typed */
           moraine_arguments_refuse (error, _ ("%s cannot be “%s”; it is a count such as 50000"),
                                     option, text);
  return text == NULL || moraine_format_parse_size (text, amount) ||
         moraine_arguments_refuse (
             error,
             /* Translators: an option, and what was typed */
             _ ("%s cannot be “%s”; it is a size such as 4096, 500K or 1.5GiB"), option, text);
}

gboolean
moraine_arguments_read_percent (const char *option, const char *text, double most, double *percent,
                                GError **error)
{
  g_autofree char *figure =
      text != NULL ? g_strndup (text, strlen (text) - g_str_has_suffix (text, "%")) : NULL;

  return text == NULL || (moraine_format_parse_number (figure, percent) && *percent <= most) ||
         moraine_arguments_refuse (error,
                                   /* Translators: an option, and what was typed */
                                   _ ("%s cannot be “%s”; it is a percentage such as 5 or 0.1"),
                                   option, text);
}

gboolean
moraine_arguments_check_patterns (const char *option, GStrv patterns, GError **error)
{
  for (; patterns != NULL && *patterns != NULL; patterns++)
    if (!g_utf8_validate (*patterns, -1, NULL))
      return moraine_arguments_refuse (error, _ ("%s is not text in UTF-8"), option);
  return TRUE;
}

gboolean
moraine_arguments_check_range (const char *option, int value, int least, int most, GError **error)
{
  return (value >= least && value <= most) ||
         moraine_arguments_refuse (error,
                                   /* Translators: an option, and two numbers */
                                   _ ("%s must be from %d to %d"), option, least, most);
}

static gboolean
is_name (const char *text)
{
  return g_strv_contains ((const char *[]){ "peak", "first", "last", "end", NULL }, text);
}

/* Among the snapshots with a tree, if there are any. */
static guint
find_named (const MoraineTimeline *timeline, const char *name)
{
  guint end = g_str_equal (name, "first") ? 0 : timeline->n_snapshots - 1;

  if (g_str_equal (name, "end") && timeline->n_trees > 0)
    return moraine_growth_find_end (timeline);
  if (g_str_equal (name, "peak"))
    return timeline->n_trees > 0 ? timeline->largest_tree : timeline->peak;
  return timeline->n_trees > 0 ? moraine_timeline_nearest_tree (timeline, end) : end;
}

static gboolean
find_snapshot (const MoraineTimeline *timeline, const char *text, gboolean needs_tree, guint *index,
               GError **error)
{
  g_autofree char *nearest = NULL;
  guint64 number;

  if (needs_tree && timeline->n_trees == 0)
    return moraine_arguments_refuse (
        error, _ ("no snapshot has a tree; with Massif’s --detailed-freq=1 each has one"));
  if (is_name (text))
    {
      *index = find_named (timeline, text);
      return TRUE;
    }
  if (!g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT64, &number, NULL))
    return moraine_arguments_refuse (
        error, _ ("“%s” is no snapshot; give a number, peak, first, last or end"), text);

  *index = moraine_timeline_find_number (timeline, number);
  if (*index == MORAINE_NONE)
    return moraine_arguments_refuse (error, _ ("there is no snapshot %s"), text);
  if (!needs_tree || moraine_snapshot_has_tree (&timeline->snapshots[*index]))
    return TRUE;

  nearest = moraine_format_number (
      timeline->snapshots[moraine_timeline_nearest_tree (timeline, *index)].number);
  return moraine_arguments_refuse (error,
                                   /* Translators: two snapshots' numbers */
                                   _ ("snapshot %s has no tree; the nearest that has one is %s"),
                                   text, nearest);
}

gboolean
moraine_arguments_read_snapshot (const char *text, const char *fallback, gboolean needs_tree,
                                 MoraineMoment *moment, GError **error)
{
  if (find_snapshot (moment->profile->timeline, text != NULL ? text : fallback, needs_tree,
                     &moment->index, error))
    return TRUE;
  moraine_error_locate (error, moment->profile->name, 0);
  return FALSE;
}
