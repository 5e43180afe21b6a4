/* One process under Massif, which is asked for a snapshot now and then. Nothing here waits for it.
 */
#pragma once

#include "recorder/engine.h"

typedef struct
{
  MoraineWatch base;
  const char *note; /* translated: what the user should know of this process; or NULL */

  /*< private >*/
  const MoraineRecordRequest *request;
  const MoraineWorkFolder *folder;
  char *vgdb_prefix;
  GPtrArray *kept;    /* the paths of answers that are to be merged in the end */
  GStrv massif_files; /* where a process that was attached to may write */
  gint64 start_date;
  GPid vgdb;              /* while a question is open */
  guint user;             /* of the process, when it was asked */
  gboolean wants_history; /* with the open question, or the next */
  guint n_questions;
  guint n_answers;
  gint64 start;
  gint64 asked;
  gint64 due;
  GError *failure; /* of the last answer, if it could not be written */
} MoraineMassifWatch;

/* Takes @path, which is that of the journal. The other two must outlive the watch. */
MoraineMassifWatch *moraine_massif_watch_new (GPid pid, char *path,
                                              const MoraineRecordRequest *request,
                                              const MoraineWorkFolder *folder);
void moraine_massif_watch_clear (MoraineMassifWatch *self);

/* Takes an answer that has come, and asks again when it is time, less often the more processes
 * @n_busy there are. */
void moraine_massif_watch_step (MoraineMassifWatch *self, guint n_busy);

void moraine_massif_watch_ask_soon (MoraineMassifWatch *self);

/* Asks for all that the process has, because it will not be writing that itself. Only one that the
 * recorder has started, and is about to kill, is woken for it. */
void moraine_massif_watch_ask_for_all (MoraineMassifWatch *self);

gboolean moraine_massif_watch_is_asking (const MoraineMassifWatch *self);

/* Merges the journal with Massif's own file. If that fails, the error says where the latter is. */
gboolean moraine_massif_watch_finish (MoraineMassifWatch *self, GError **error);
