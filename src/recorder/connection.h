/* A connection to the GDB server in one process under Valgrind: two named pipes that carry GDB's
 * remote protocol, and a small file whose counter tells the process to look at them. vgdb is not
 * used for this, as it takes the number in their names for a process, which in a PID namespace is
 * a stranger.
 *
 * The process opens the pipes by name for its first reply, and again if it finds nobody at the
 * other end. Valgrind ends it if that fails, as in a jail. So a connection is made early, and is
 * held. */
#pragma once

#include "recorder/process.h"

/* The one signal at which a process stops, unless it is told to pass all. */
#define MORAINE_WAKING_SIGNAL SIGSYS

typedef struct
{
  gboolean is_open;
  gboolean is_32_bit;
  int replies; /* to wait on, while it is open */

  /*< private >*/
  int requests; /* kept after closing, to tell these pipes from those of a later program */
  int counters;
  off_t client_offset; /* in that file */
  GString *received;
  gboolean has_replied;
  gboolean is_behind; /* replies are still to come that nobody waits for */
} MoraineConnection;

void moraine_connection_init (MoraineConnection *self);
void moraine_connection_clear (MoraineConnection *self);

/* The paths of the pipes that take requests for the process that knows itself by @number; or with
 * 0, for any. */
GStrv moraine_connection_list (const char *prefix, GPid number);

/* Fails unless a process reads the pipe at @path, and has no other client. */
gboolean moraine_connection_open (MoraineConnection *self, const char *path);

/* Withdraws what the process has not yet read. */
void moraine_connection_close (MoraineConnection *self);

/* Lets a process that has changed its user open the pipes of @path again. */
void moraine_connection_open_up (const char *path);
void moraine_connection_remove_pipes (const char *path);

/* Has a process that runs stop, once it is awake. It is never woken, which would interrupt calls
 * such as epoll_wait(). Its stop is received as a packet. Returns FALSE if it is too soon. */
gboolean moraine_connection_interrupt (MoraineConnection *self);

/* The same before the greeting. The process then does what it is sent, but opens nothing to reply.
 * It has stopped when it has read all. */
void moraine_connection_knock (MoraineConnection *self);
gboolean moraine_connection_has_read_all (const MoraineConnection *self);

/* The next packet that has come, or NULL. Closes the connection once the process has. */
char *moraine_connection_receive (MoraineConnection *self);

/* The rest are for a process that has stopped. With a @process they wait for its reply, which is
 * NULL if it has ended or is suspended. */

void moraine_connection_greet (MoraineConnection *self, const MoraineProcess *process,
                               gboolean passes_all_signals);
char *moraine_connection_ask (MoraineConnection *self, const MoraineProcess *process,
                              const char *packet);

/* Has Massif write to @path by one of its monitor commands. It reports success even if it could
 * not, so only the file tells. Returns whether it has finished. */
gboolean moraine_connection_have_written (MoraineConnection *self, const MoraineProcess *process,
                                          const char *command, const char *path);

/* It stops at no more system calls, and what it starts waits for no connection. */
void moraine_connection_unfollow (MoraineConnection *self, const MoraineProcess *process);

/* @stop is the packet by which it told of its stop, or NULL. */
void moraine_connection_resume (MoraineConnection *self, const char *stop);

/* Of a packet that tells of a stop or an end: GDB's number for its signal. */
int moraine_connection_get_signal (const char *packet);
