/* Runs heaptrack's interpreter on what a program writes to a named pipe. Whatever becomes of the
 * interpreter or the recorder, the pipe is read: else the program would hang, or die of SIGPIPE. */
#pragma once

#include <glib.h>

typedef struct
{
  GString *text;        /* what it has made, for the caller to take */
  gboolean has_hung_up; /* the program has closed the pipe */
  gboolean has_ended;

  /*< private >*/
  int raw; /* from the program */
  int input[2];
  int output;
  int guard_input;
  GPid pid;
  GPid guard;
  GString *head; /* the start of the raw text, until that has been passed on */
  gboolean is_last;
} MoraineInterpreter;

/* Makes the pipe at @pipe_path, and runs @program in @folder. @self is to be stopped in any case.
 */
gboolean moraine_interpreter_start (MoraineInterpreter *self, const char *program,
                                    const char *folder, const char *pipe_path, GError **error);

/* Moves text in and out for @span, or until the interpreter ends. */
void moraine_interpreter_work (MoraineInterpreter *self, GTimeSpan span);

/* The program has ended, so the interpreter is to end once the pipe is empty. */
void moraine_interpreter_close (MoraineInterpreter *self);

/* Once it has ended: whether a process that the program has forked still has the pipe open. */
gboolean moraine_interpreter_is_held (const MoraineInterpreter *self);

/* Returns whether it had come to its end by itself, and without a fault. */
gboolean moraine_interpreter_stop (MoraineInterpreter *self);
