/* Memory that the recorder shares with its library in a program under heaptrack. It can be read
 * however the program has ended.
 *
 * The program inherits the pipe for heaptrack's events as a high descriptor, and the mailbox as one
 * less. The variable has the recorder's PID, that descriptor, and then the program's own entry for
 * LD_PRELOAD, if it has one. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#define MORAINE_MAILBOX_VARIABLE "MORAINE_PRELOAD"

/* What heaptrack is told to open. It gets the pipe instead. */
#define MORAINE_MAILBOX_OUTPUT "/dev/null/moraine"

#define MORAINE_MAILBOX_PIECE_SIZE 4096

typedef struct
{
  atomic_ullong n_written; /* bytes, to the pipe; counted once `piece` has been cleared */
  atomic_bool has_piece;
  atomic_bool is_cut; /* the program has gone on unrecorded */
  atomic_bool has_started_process;
  atomic_bool has_become_program;

  /* heaptrack's own buffer: the events that are not yet in the pipe, and then zeros. */
  _Alignas(16) char piece[MORAINE_MAILBOX_PIECE_SIZE];
} MoraineMailbox;
