/* What is known of each label under one set of rules: whose code it is, and what it is called.
 * Each part is worked out when first needed, and remembered. Labels and names are ids in one table
 * of strings. */
#pragma once

#include "analysis/owners/rules.h"
#include "model/strings.h"

typedef struct
{
  MoraineRules *rules;
  const MoraineRun *run; /* is copied */
  const char *search;    /* text to look for in functions and locations, in any case; or NULL */
  gboolean across_runs;  /* make names that hold for another build of the program */
  const MoraineLayout *newer; /* across runs: whose signatures count, if not this run's */
} MoraineSiteOptions;

typedef struct
{
  guint32 names[MORAINE_GROUP_BY_FILE + 1]; /* by grouping: an id + 1 */
  guint32 group;                            /* the group that takes its bytes, or MORAINE_NONE */
  guint32 object; /* a hash of the library or program that it names, or 0 */
  guint8 role;
  guint8 code;
  guint is_examined : 1; /* then the next two are set */
  guint is_threshold_row : 1;
  guint matches : 1;
  guint is_judged : 1; /* then the next four, `group`, `object` and `role` are set */
  guint has_symbol : 1;
  guint has_line : 1;
  guint in_shared_object : 1;
  guint in_macos : 1; /* in one of that system's own libraries */
  guint has_code : 1;
  guint is_entry_known : 1;
  guint is_entry : 1;
  guint is_kept_known : 1;
  guint is_kept : 1;
  guint is_bare_known : 1;
  guint is_bare : 1;
} MoraineSite;

typedef struct
{
  MoraineSiteOptions options;
  MoraineGrouping grouping;
  MoraineStrings *strings;

  /*< private >*/
  MoraineRun run;
  char *needle;
  GArray *sites; /* by label */
} MoraineSites;

/* @strings may be NULL, for a table of its own. */
void moraine_sites_init (MoraineSites *self, const MoraineSiteOptions *options,
                         MoraineStrings *strings);
void moraine_sites_clear (MoraineSites *self);

void moraine_sites_examine (MoraineSites *self, guint32 label);
void moraine_sites_judge (MoraineSites *self, guint32 label, gboolean with_code);

/* This comes first for each label. What it returns is valid until the next call. */
static inline const MoraineSite *
moraine_sites_get (MoraineSites *self, guint32 label)
{
  if (G_UNLIKELY (label >= self->sites->len ||
                  !g_array_index (self->sites, MoraineSite, label).is_examined))
    moraine_sites_examine (self, label);
  return &g_array_index (self->sites, MoraineSite, label);
}

static inline const MoraineSite *
moraine_sites_get_judged (MoraineSites *self, guint32 label, gboolean with_code)
{
  const MoraineSite *site = &g_array_index (self->sites, MoraineSite, label);

  if (G_UNLIKELY (with_code ? !site->has_code : !site->is_judged))
    moraine_sites_judge (self, label, with_code);
  return site;
}

/* What a frame is called. A function has its file too, if the name says little by itself. */
guint32 moraine_sites_name (MoraineSites *self, guint32 label, MoraineGrouping grouping);

/* What it is called among callers: with its line, if owners are grouped by line. */
guint32 moraine_sites_name_caller (MoraineSites *self, guint32 label);

/* The id here of a name that was made under the same rules, but perhaps not across runs. */
guint32 moraine_sites_find_name (MoraineSites *self, const char *name);

gboolean moraine_sites_is_entry (MoraineSites *self, guint32 label);
gboolean moraine_sites_is_kept (MoraineSites *self, guint32 label);

/* Whether the frame, which has been judged, may be an inlined method that has lost its class. */
gboolean moraine_sites_is_bare_method (MoraineSites *self, guint32 label);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineSites, moraine_sites_clear)
