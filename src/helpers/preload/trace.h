/* heaptrack's output: the pipe that the recorder has handed down, and the mailbox. */
#pragma once

#include <sys/types.h>

#include "recorder/mailbox.h"

/* Never NULL, though nobody may read it. */
MoraineMailbox *moraine_trace_get_mailbox (void);

/* The pipe's descriptor, or -1 in a process that is not recorded. */
int moraine_trace_get_descriptor (void);

/* Whether this is the recorded process, and not a child, even one of vfork(). */
bool moraine_trace_is_recorded (void);

/* heaptrack sets itself up between these. The first returns its output, and gives the program the
 * environment that it would have had. */
int moraine_trace_open (void);
void moraine_trace_finish_opening (void);

/* The mailbox's piece, if this is heaptrack's request for a buffer; else NULL. */
void *moraine_trace_lend_piece (size_t size);

ssize_t moraine_trace_write (const void *bytes, size_t size);

/* A forked child lets go of the pipe and the piece. Costs next to nothing in any other process. */
void moraine_trace_check_for_fork (void);

/* Ends heaptrack and its thread before their time. */
void moraine_trace_stop (void);
