/* heaptrack's descriptors lie far above the program's, and are not the program's to close. From the
 * top: the trace, /proc/self/statm, and a pipe by which libunwind tests addresses. */
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "helpers/preload/next.h"
#include "helpers/preload/trace.h"

#define N_KEPT 4
#define N_SYSTEM_CALL_ARGUMENTS 6

/* Whether the one so far below the top is heaptrack's. */
static bool is_kept[N_KEPT];

static bool
spares (unsigned fd)
{
  unsigned place = moraine_trace_get_descriptor () - fd;

  return place < N_KEPT && is_kept[place] && moraine_trace_is_recorded ();
}

/* The top may be above the program's limit. */
static int
move_up (int fd, int place)
{
  int number = moraine_trace_get_descriptor () - place;
  struct rlimit limit;
  int moved;

  if (fd < 0 || number < 0 || getrlimit (RLIMIT_NOFILE, &limit) != 0)
    return fd;
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
  moved = fcntl (fd, F_DUPFD_CLOEXEC, number);
  setrlimit (RLIMIT_NOFILE, &limit);
  if (moved < 0)
    return fd;
  moraine_next ()->close (fd);
  is_kept[place] = moved == number;
  return moved;
}

/* heaptrack opens its two files first of all. The mode is there only if a file may be made. */
static int
open_with (__typeof__ (open) *next_open, const char *path, int flags, va_list rest)
{
  static int n_opened;
  bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;

  if (n_opened == 0 && strcmp (path, MORAINE_MAILBOX_OUTPUT) == 0)
    {
      n_opened++;
      is_kept[0] = true;
      return moraine_trace_open ();
    }
  if (n_opened == 1 && strcmp (path, "/proc/self/statm") == 0)
    {
      n_opened++;
      moraine_trace_finish_opening ();
      return move_up (next_open (path, flags | O_CLOEXEC), 1);
    }
  return next_open (path, flags, has_mode ? va_arg (rest, mode_t) : 0);
}

#define WRAP_OPEN(name)                                                                            \
  MORAINE_WRAPPER int name (const char *path, int flags, ...)                                      \
  {                                                                                                \
    va_list rest;                                                                                  \
    int fd;                                                                                        \
                                                                                                   \
    va_start (rest, flags);                                                                        \
    fd = open_with (moraine_next ()->name, path, flags, rest);                                     \
    va_end (rest);                                                                                 \
    return fd;                                                                                     \
  }

WRAP_OPEN (open)
WRAP_OPEN (open64)

static bool
lies_in (void *address, const char *library)
{
  struct dl_find_object found;

  return _dl_find_object (address, &found) == 0 &&
         strstr (found.dlfo_link_map->l_name, library) != NULL;
}

MORAINE_WRAPPER int
pipe2 (int ends[2], int flags)
{
  if (moraine_next ()->pipe2 (ends, flags) != 0)
    return -1;
  for (int i = 0; i < 2 && lies_in (__builtin_return_address (0), "/libunwind"); i++)
    ends[i] = move_up (ends[i], 2 + i);
  return 0;
}

MORAINE_WRAPPER ssize_t
write (int fd, const void *bytes, size_t size)
{
  if (fd == moraine_trace_get_descriptor () &&
      lies_in (__builtin_return_address (0), "/libheaptrack"))
    return moraine_trace_write (bytes, size);
  return moraine_next ()->write (fd, bytes, size);
}

MORAINE_WRAPPER int
close (int fd)
{
  return spares (fd) ? 0 : moraine_next ()->close (fd);
}

MORAINE_WRAPPER int
close_range (unsigned first, unsigned last, int flags)
{
  unsigned top = moraine_trace_get_descriptor ();

  for (unsigned fd = top - N_KEPT + 1; fd != top + 1; fd++)
    if (first <= fd && fd <= last && spares (fd))
      {
        if (first < fd && moraine_next ()->close_range (first, fd - 1, flags) != 0)
          return -1;
        if (fd == last)
          return 0;
        first = fd + 1;
      }
  return moraine_next ()->close_range (first, last, flags);
}

MORAINE_WRAPPER void
closefrom (int first)
{
  if (close_range (first > 0 ? first : 0, UINT_MAX, 0) != 0)
    moraine_next ()->closefrom (first);
}

/* As in libc, all arguments are passed on, however many there are. */
MORAINE_WRAPPER long
syscall (long number, ...)
{
  long a[N_SYSTEM_CALL_ARGUMENTS];
  va_list rest;

  va_start (rest, number);
  for (int i = 0; i < N_SYSTEM_CALL_ARGUMENTS; i++)
    a[i] = va_arg (rest, long);
  va_end (rest);
  if (number == SYS_close && spares (a[0]))
    return 0;
  if (number == SYS_close_range)
    return close_range (a[0], a[1], (int) a[2]);
  if (number == SYS_unshare)
    return unshare ((int) a[0]);
  return moraine_next ()->syscall (number, a[0], a[1], a[2], a[3], a[4], a[5]);
}
