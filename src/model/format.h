/* Sizes, times and shares as people read and type them. Output follows the locale. */
#pragma once

#include <glib.h>

typedef enum
{
  MORAINE_TIME_INSTRUCTIONS,
  MORAINE_TIME_MILLISECONDS,
  MORAINE_TIME_BYTES,
  MORAINE_TIME_SECONDS,
} MoraineTimeUnit;

/* What a tree weighs. All but those in use are counted from the start of the run. Whatever is
 * called bytes in a tree, a band or a series is in the unit of its measure. */
typedef enum
{
  MORAINE_MEASURE_BYTES, /* in use */
  MORAINE_MEASURE_ALLOCATIONS,
  MORAINE_MEASURE_TEMPORARY, /* allocations that were freed by the very next event */
  MORAINE_MEASURE_ALLOCATED, /* bytes */
  MORAINE_MEASURE_BLOCKS,    /* in use */
  MORAINE_N_MEASURES
} MoraineMeasure;

/* As options and actions have them; it ends in NULL. */
extern const char *const moraine_measure_names[];

/* Translated. */
const char *moraine_measure_get_title (MoraineMeasure measure);

/* Whether it is added up from the start of the run, and so can only rise. */
static inline gboolean
moraine_measure_accumulates (MoraineMeasure measure)
{
  return measure != MORAINE_MEASURE_BYTES && measure != MORAINE_MEASURE_BLOCKS;
}

static inline gboolean
moraine_measure_is_count (MoraineMeasure measure)
{
  return measure != MORAINE_MEASURE_BYTES && measure != MORAINE_MEASURE_ALLOCATED;
}

/* A multiple of a unit, such as MiB. */
typedef struct
{
  double factor; /* in bytes or ticks */
  const char *symbol;
} MoraineMultiple;

/* The unit's name in a profile: "i", "ms", "B" or "s". */
const char *moraine_time_unit_name (MoraineTimeUnit unit);
gboolean moraine_time_unit_parse (const char *name, gsize length, MoraineTimeUnit *unit);

/* Times are whole ticks, so that they stay exact: the unit itself, or for seconds a nanosecond. */
double moraine_time_unit_get_ticks (MoraineTimeUnit unit);

/* 0 if the unit is not one of the clock. */
guint64 moraine_time_unit_get_millisecond (MoraineTimeUnit unit);

/* The largest multiple that is no more than the value. */
MoraineMultiple moraine_multiple_for_amount (MoraineMeasure measure, double amount);
MoraineMultiple moraine_multiple_for_time (MoraineTimeUnit unit, double ticks);

char *moraine_format_number (guint64 number); /* 4711, for what names a snapshot or a line */
char *moraine_format_count (guint64 count);   /* 24,364,664 */
char *moraine_format_size (guint64 bytes);    /* 23.2 MiB */

/* A size; or a count, which has no unit and is exact below a million. */
char *moraine_format_amount (MoraineMeasure measure, guint64 amount);       /* 23.2 MiB */
char *moraine_format_figure (MoraineMeasure measure, guint64 amount);       /* 24,364,664 B */
char *moraine_format_amount_exact (MoraineMeasure measure, guint64 amount); /* both */
char *moraine_format_change (MoraineMeasure measure, gint64 amount);        /* +2.3 MiB */
char *moraine_format_change_exact (MoraineMeasure measure, gint64 amount);  /* +2,400,600 B */

char *moraine_format_doubt (char *figure, gboolean in_doubt);    /* ≈ 2.3 MiB; takes @figure */
char *moraine_format_share (guint64 part, guint64 whole);        /* 70% */
char *moraine_format_time (MoraineTimeUnit unit, guint64 ticks); /* 14.5 M instructions */
char *moraine_format_time_in_unit (MoraineTimeUnit unit, guint64 ticks); /* 14,512,337 or 0.132 */

/* Adds what is counted to @amount, which is @ticks written out: "5 M instructions". */
char *moraine_format_time_name (MoraineTimeUnit unit, guint64 ticks, const char *amount);

/* Reads "4096", "500K", "1.5GiB" or "2mb", in powers of 1024. */
gboolean moraine_format_parse_size (const char *text, guint64 *bytes);

/* Reads a finite number that is not negative, with a full stop for its decimal point. */
gboolean moraine_format_parse_number (const char *text, double *number);
