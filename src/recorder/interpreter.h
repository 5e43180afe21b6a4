/* Runs heaptrack's interpreter on what a program writes to its pipe, and then on what it has left
 * in the mailbox. The pipe is read even if the interpreter fails: else the program would hang. */
#pragma once

#include "recorder/mailbox.h"
#include "recorder/process.h"

typedef struct
{
  GString *text; /* what it has made, for the caller to take */
  MoraineMailbox *mailbox;
  int mailbox_fd;
  gboolean has_hung_up; /* the program has closed the pipe */
  gboolean has_ended;

  /*< private >*/
  int raw;        /* the program's pipe, which is the caller's; or `last_piece` */
  int last_piece; /* a pipe with that of the mailbox */
  int input[2];
  int output;
  MoraineProcess process;
  GString *head; /* the start of the raw text, until that has been passed on */
  guint64 n_received;
  gboolean is_last;
} MoraineInterpreter;

/* Runs @program in @folder, on the pipe @raw. @self is to be stopped in any case. */
gboolean moraine_interpreter_start (MoraineInterpreter *self, const char *program,
                                    const char *folder, int raw, GError **error);

/* Moves text in and out for @span, or until the interpreter ends. */
void moraine_interpreter_work (MoraineInterpreter *self, GTimeSpan span);

/* The program has ended, so the interpreter is to end once the pipe is empty. */
void moraine_interpreter_close (MoraineInterpreter *self);

/* Returns whether it had come to its end by itself, and without a fault. */
gboolean moraine_interpreter_stop (MoraineInterpreter *self);
