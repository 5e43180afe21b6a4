#include "model/format.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#define NANOSECONDS 1000000000

#define MILLION 1000000

static const char *const unit_names[] = { "i", "ms", "B", "s" };

const char *const moraine_measure_names[] = { "bytes",     "allocations", "temporary",
                                              "allocated", "blocks",      NULL };

const char *
moraine_measure_get_title (MoraineMeasure measure)
{
  static const char *const titles[] = { N_ ("Bytes in Use"), N_ ("Allocations"),
                                        N_ ("Temporary Allocations"), N_ ("Bytes Allocated"),
                                        N_ ("Blocks in Use") };

  return _ (titles[measure]);
}

const char *
moraine_time_unit_name (MoraineTimeUnit unit)
{
  return unit_names[unit];
}

gboolean
moraine_time_unit_parse (const char *name, gsize length, MoraineTimeUnit *unit)
{
  for (guint i = 0; i < G_N_ELEMENTS (unit_names); i++)
    if (length == strlen (unit_names[i]) && memcmp (name, unit_names[i], length) == 0)
      {
        *unit = i;
        return TRUE;
      }
  return FALSE;
}

double
moraine_time_unit_get_ticks (MoraineTimeUnit unit)
{
  return unit == MORAINE_TIME_SECONDS ? NANOSECONDS : 1;
}

guint64
moraine_time_unit_get_millisecond (MoraineTimeUnit unit)
{
  return unit == MORAINE_TIME_SECONDS ? NANOSECONDS / 1000 : unit == MORAINE_TIME_MILLISECONDS;
}

static MoraineMultiple
pick_multiple (double value, double base, const char *const *symbols)
{
  MoraineMultiple multiple = { 1, *symbols };

  while (value >= multiple.factor * base && *++symbols != NULL)
    multiple = (MoraineMultiple){ multiple.factor * base, *symbols };
  return multiple;
}

MoraineMultiple
moraine_multiple_for_amount (MoraineMeasure measure, double amount)
{
  if (moraine_measure_is_count (measure))
    return pick_multiple (amount, 1000, (const char *[]){ "", "k", "M", "G", "T", "P", "E", NULL });
  return pick_multiple (amount, 1024,
                        (const char *[]){ "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", NULL });
}

MoraineMultiple
moraine_multiple_for_time (MoraineTimeUnit unit, double ticks)
{
  double second = 1000 * (double) moraine_time_unit_get_millisecond (unit);

  if (unit == MORAINE_TIME_BYTES || unit == MORAINE_TIME_INSTRUCTIONS)
    return moraine_multiple_for_amount (
        unit == MORAINE_TIME_BYTES ? MORAINE_MEASURE_BYTES : MORAINE_MEASURE_ALLOCATIONS, ticks);
  return ticks < second ? (MoraineMultiple){ second / 1000, "ms" }
                        : (MoraineMultiple){ second, "s" };
}

char *
moraine_format_number (guint64 number)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT, number);
}

char *
moraine_format_count (guint64 count)
{
  const char *separator = localeconv ()->thousands_sep;
  GString *text = g_string_new (NULL);

  /* The C locale has no separator, and eleven digits cannot be read without one. */
  if (*separator == '\0')
    separator = *localeconv ()->decimal_point == ',' ? " " : ",";
  g_string_printf (text, "%" G_GUINT64_FORMAT, count);
  for (gssize at = (gssize) text->len - 3; at > 0; at -= 3)
    g_string_insert (text, at, separator);
  return g_string_free (text, FALSE);
}

static char *
format_multiple (double value, MoraineMultiple multiple)
{
  return g_strdup_printf ("%.*f%s%s", multiple.factor > 1 ? 1 : 0, value / multiple.factor,
                          *multiple.symbol != '\0' ? " " : "", multiple.symbol);
}

char *
moraine_format_amount (MoraineMeasure measure, guint64 amount)
{
  double base = moraine_measure_is_count (measure) ? 1000 : 1024;

  if (moraine_measure_is_count (measure) && amount < MILLION)
    return moraine_format_count (amount);
  /* A size that rounds to 1024.0 belongs to the next multiple. */
  return format_multiple ((double) amount, moraine_multiple_for_amount (
                                               measure, (double) amount * (base / (base - 0.05))));
}

char *
moraine_format_size (guint64 bytes)
{
  return moraine_format_amount (MORAINE_MEASURE_BYTES, bytes);
}

char *
moraine_format_figure (MoraineMeasure measure, guint64 amount)
{
  g_autofree char *count = moraine_format_count (amount);

  return g_strconcat (count, moraine_measure_is_count (measure) ? NULL : " B", NULL);
}

char *
moraine_format_amount_exact (MoraineMeasure measure, guint64 amount)
{
  g_autofree char *size = moraine_format_amount (measure, amount);
  g_autofree char *exact = moraine_format_figure (measure, amount);

  return amount < 1024 || moraine_measure_is_count (measure)
             ? g_steal_pointer (&exact)
             : g_strdup_printf ("%s (%s)", size, exact);
}

/* Takes @text. */
static char *
add_sign (gint64 change, char *text)
{
  g_autofree char *plain = text;

  return g_strconcat (change > 0 ? "+" : change < 0 ? "−" : "", plain, NULL);
}

char *
moraine_format_change (MoraineMeasure measure, gint64 amount)
{
  return add_sign (amount, moraine_format_amount (measure, ABS (amount)));
}

char *
moraine_format_change_exact (MoraineMeasure measure, gint64 amount)
{
  return add_sign (amount, moraine_format_figure (measure, ABS (amount)));
}

char *
moraine_format_doubt (char *figure, gboolean in_doubt)
{
  g_autofree char *plain = figure;

  /* With a thin space, as ≈ and − run together. */
  return g_strconcat (in_doubt ? "≈\u2009" : "", plain, NULL);
}

char *
moraine_format_share (guint64 part, guint64 whole)
{
  double percent = whole > 0 ? 100.0 * (double) part / (double) whole : 0;

  if (part > 0 && percent < 0.5)
    return g_strdup (_ ("<1%"));
  /* Translators: a percentage */
  return g_strdup_printf (_ ("%.0f%%"), percent);
}

char *
moraine_format_time_name (MoraineTimeUnit unit, guint64 ticks, const char *amount)
{
  if (unit == MORAINE_TIME_INSTRUCTIONS)
    /* Translators: a moment in a program's run; %s is a number such as "14.5 M" */
    return g_strdup_printf (ngettext ("%s instruction", "%s instructions", MIN (ticks, 1000)),
                            amount);
  if (unit == MORAINE_TIME_BYTES)
    /* Translators: a moment in a program's run; %s is a size */
    return g_strdup_printf (_ ("%s allocated"), amount);
  return g_strdup (amount);
}

char *
moraine_format_time (MoraineTimeUnit unit, guint64 ticks)
{
  MoraineMultiple multiple = moraine_multiple_for_time (unit, (double) ticks);
  g_autofree char *amount = *multiple.symbol == 's'
                                ? g_strdup_printf ("%.2f s", (double) ticks / multiple.factor)
                                : format_multiple ((double) ticks, multiple);

  return moraine_format_time_name (unit, ticks, amount);
}

char *
moraine_format_time_in_unit (MoraineTimeUnit unit, guint64 ticks)
{
  return unit == MORAINE_TIME_SECONDS ? g_strdup_printf ("%.3f", (double) ticks / NANOSECONDS)
                                      : moraine_format_count (ticks);
}

gboolean
moraine_format_parse_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && isfinite (*number) && *number >= 0 &&
         strpbrk (text, "xX ") == NULL;
}

gboolean
moraine_format_parse_size (const char *text, guint64 *bytes)
{
  static const char prefixes[] = "kmgtpe";
  gsize digits = strspn (text, "0123456789.");
  g_autofree char *figure = g_strndup (text, digits);
  g_autofree char *suffix = g_strchug (g_ascii_strdown (text + digits, -1));
  const char *prefix = *suffix != '\0' ? strchr (prefixes, *suffix) : NULL;
  const char *rest = prefix != NULL ? suffix + 1 : suffix;
  int shift = prefix != NULL ? 10 * (int) (prefix - prefixes + 1) : 0;
  double number;

  if (!g_str_equal (rest, "") && !g_str_equal (rest, "b") &&
      !(shift > 0 && g_str_equal (rest, "ib")))
    return FALSE;
  if (shift == 0)
    return g_ascii_string_to_unsigned (figure, 10, 0, G_MAXINT64, bytes, NULL);
  if (!moraine_format_parse_number (figure, &number) ||
      ldexp (number, shift) >= (double) G_MAXINT64)
    return FALSE;
  *bytes = (guint64) ldexp (number, shift);
  return TRUE;
}
