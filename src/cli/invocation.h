/* One run of a command: its files, the options that commands share, and where its output goes. */
#pragma once

#include <glib/gi18n.h>

#include "analysis/bands/analysis.h"
#include "writer/document.h"

typedef enum
{
  MORAINE_TAKES_FORMAT = 1 << 0,
  MORAINE_TAKES_MARKDOWN = 1 << 1,
  MORAINE_TAKES_OWNERS = 1 << 2,
  MORAINE_TAKES_TWO_FILES = 1 << 3,
  MORAINE_IGNORES_LOCALE = 1 << 4,
  MORAINE_CHECKS_ALL = 1 << 5, /* it reads every line of every tree before it answers */
  MORAINE_REFUSES_DAMAGE = 1 << 6,
  MORAINE_TAKES_PROGRAM = 1 << 7, /* as its `files`, which may then be NULL */
  MORAINE_TAKES_PATHS = 1 << 8,
  MORAINE_TAKES_MEASURE = 1 << 9,
  MORAINE_TAKES_RANGE = 1 << 10,
  MORAINE_CROPS = 1 << 11, /* it is given only that range of each file */
  MORAINE_TAKES_SUPPRESSIONS = 1 << 12,
} MoraineCommandFlags;

typedef struct _MoraineInvocation MoraineInvocation;

/* Its texts are untranslated. */
typedef struct
{
  const char *name;
  const char *summary;
  const char *example;
  MoraineCommandFlags flags;
  gboolean (*run) (MoraineInvocation *invocation, GError **error);
} MoraineCommand;

struct _MoraineInvocation
{
  const MoraineCommand *command;
  char **arguments;                 /* as typed, starting with the command's name */
  const GOptionEntry *more_entries; /* options that the command shares with others; or NULL */
  int exit_status;                  /* after a failure, it counts only if it is above 2 */

  /* Set by moraine_invocation_parse(). */
  GStrv files;
  MoraineRules *rules;
  gboolean has_charging; /* it was asked for */
  guint n_bands;
  MoraineOutput output;
  MoraineDocument document;
  MoraineReadOptions read;
  MoraineRange range; /* in the units of the files; infinite where none is given */
  guint nths[2];      /* which profile of each file is wanted; or 0 */

  guint n_opened;
};

/* Reads the arguments, given the command's own options, which may be NULL. Values are taken as
 * G_OPTION_ARG_FILENAME: as bytes, whatever the locale's encoding. */
gboolean moraine_invocation_parse (MoraineInvocation *self, const GOptionEntry *entries,
                                   GError **error);
void moraine_invocation_clear (MoraineInvocation *self);

/* These show progress on a terminal, and put the file's warnings on standard error. */
MoraineProfile *moraine_invocation_open (MoraineInvocation *self, const char *path, GError **error);
MoraineAnalysis *moraine_invocation_analyse (MoraineInvocation *self, const char *path,
                                             GError **error);

/* For a comparison: puts the file of a recording's largest process in place of *@path, and says so.
 */
void moraine_invocation_choose_process (char **path);

/* Narrows @range, which is in ticks of @unit, to what was asked for. Fails if nothing is left. */
gboolean moraine_invocation_narrow (const MoraineInvocation *self, MoraineTimeUnit unit,
                                    MoraineRange *range, GError **error);

/* Fails, and says how to record it, unless @profile has counts. @option is what needs them. */
gboolean moraine_invocation_need_counts (const MoraineProfile *profile, const char *option,
                                         GError **error);

/* Puts a warning on standard error. @name may be NULL, and @line 0. */
void moraine_invocation_warn (const char *name, guint64 line, const char *text);

/* Puts on standard error why the two runs cannot fairly be compared. */
void moraine_invocation_warn_of_caveats (const MoraineProfile *baseline,
                                         const MoraineProfile *profile);

/* One line on standard error, after the program's name. */
void moraine_invocation_complain (const char *message);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineInvocation, moraine_invocation_clear)
