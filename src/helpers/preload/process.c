/* Notes the programs that the process starts or becomes, and keeps heaptrack's clock, which is a
 * thread, from changing what the process can do. */
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/stat.h>

#include "helpers/preload/next.h"
#include "helpers/preload/trace.h"

/* The kernel counts a thread a little longer than it takes to join it. */
#define MOST_TRIES 200
#define MICROSECONDS_PER_TRY 5000

/* /proc/self/task has two links, and one for each thread: here the first, and heaptrack's. */
#define LINKS_OF_TWO_THREADS 4

static atomic_bool first_thread_ends;

static const MoraineNext *
starting (void)
{
  moraine_trace_get_mailbox ()->has_started_process = true;
  return moraine_next ();
}

MORAINE_WRAPPER int
system (const char *command)
{
  return starting ()->system (command);
}

MORAINE_WRAPPER FILE *
popen (const char *command, const char *mode)
{
  return starting ()->popen (command, mode);
}

#define WRAP_SPAWN(name)                                                                           \
  MORAINE_WRAPPER int name (                                                                       \
      pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,                     \
      const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[])     \
  {                                                                                                \
    return starting ()->name (pid, file, actions, attributes, arguments, environment);             \
  }

WRAP_SPAWN (posix_spawn)
WRAP_SPAWN (posix_spawnp)

static const MoraineNext *
becoming (void)
{
  if (!moraine_trace_is_recorded ())
    return starting ();
  moraine_trace_get_mailbox ()->has_become_program = true;
  return moraine_next ();
}

/* An exec that returns has failed. */
static int
staying (int result)
{
  if (moraine_trace_is_recorded ())
    moraine_trace_get_mailbox ()->has_become_program = false;
  return result;
}

MORAINE_WRAPPER int
execve (const char *path, char *const arguments[], char *const environment[])
{
  return staying (becoming ()->execve (path, arguments, environment));
}

MORAINE_WRAPPER int
execvpe (const char *name, char *const arguments[], char *const environment[])
{
  return staying (becoming ()->execvpe (name, arguments, environment));
}

MORAINE_WRAPPER int
fexecve (int fd, char *const arguments[], char *const environment[])
{
  return staying (becoming ()->fexecve (fd, arguments, environment));
}

MORAINE_WRAPPER int
execveat (int fd, const char *path, char *const arguments[], char *const environment[], int flags)
{
  return staying (becoming ()->execveat (fd, path, arguments, environment, flags));
}

MORAINE_WRAPPER int
execv (const char *path, char *const arguments[])
{
  return execve (path, arguments, environ);
}

MORAINE_WRAPPER int
execvp (const char *name, char *const arguments[])
{
  return execvpe (name, arguments, environ);
}

#define WRAP_EXEC_OF_LIST(name, exec, environment)                                                 \
  MORAINE_WRAPPER int name (const char *file, const char *first, ...)                              \
  {                                                                                                \
    size_t n = 1;                                                                                  \
    va_list rest;                                                                                  \
                                                                                                   \
    va_start (rest, first);                                                                        \
    for (const char *word = first; word != NULL; word = va_arg (rest, char *))                     \
      n++;                                                                                         \
    va_end (rest);                                                                                 \
    char *arguments[n];                                                                            \
    va_start (rest, first);                                                                        \
    for (size_t i = 0; i < n; i++)                                                                 \
      arguments[i] = i == 0 ? (char *) first : va_arg (rest, char *);                              \
    char **variables = (environment);                                                              \
    va_end (rest);                                                                                 \
    return exec (file, arguments, variables);                                                      \
  }

WRAP_EXEC_OF_LIST (execl, execve, environ)
WRAP_EXEC_OF_LIST (execlp, execvpe, environ)
WRAP_EXEC_OF_LIST (execle, execve, va_arg (rest, char **))

/* Only a process with one thread can change its user namespace, or enter a mount namespace. The
 * program counts for more than the rest of its recording. */
static bool
needs_another_try (int result, int n_tries)
{
  if (result == 0 || errno != EINVAL || n_tries == MOST_TRIES || !moraine_trace_is_recorded ())
    return false;
  moraine_trace_stop ();
  usleep (MICROSECONDS_PER_TRY);
  return true;
}

MORAINE_WRAPPER int
unshare (int flags)
{
  int result;

  for (int n = 0; needs_another_try (result = moraine_next ()->unshare (flags), n); n++)
    continue;
  return result;
}

MORAINE_WRAPPER int
setns (int fd, int kind)
{
  int result;

  for (int n = 0; needs_another_try (result = moraine_next ()->setns (fd, kind), n); n++)
    continue;
  return result;
}

/* A process whose first thread has ended exits with its last, which would be heaptrack's. That
 * comes here between its ticks. /proc/self loses its links with the first thread. */
MORAINE_WRAPPER int
nanosleep (const struct timespec *span, struct timespec *left)
{
  struct stat tasks;

  if (first_thread_ends && moraine_trace_is_recorded () && !moraine_trace_get_mailbox ()->is_cut &&
      stat ("/proc/self/task", &tasks) == 0 && tasks.st_nlink == LINKS_OF_TWO_THREADS &&
      access ("/proc/self/cwd", F_OK) != 0)
    exit (EXIT_SUCCESS);
  return moraine_next ()->nanosleep (span, left);
}

static void
note_end (void *flag)
{
  *(atomic_bool *) flag = true;
}

__attribute__ ((constructor)) static void
watch_first_thread (void)
{
  pthread_key_t key;

  if (pthread_key_create (&key, note_end) == 0)
    pthread_setspecific (key, (void *) &first_thread_ends);
}
