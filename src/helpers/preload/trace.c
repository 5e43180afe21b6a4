#include "helpers/preload/trace.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "helpers/preload/next.h"

static MoraineMailbox unread;

static struct
{
  MoraineMailbox *mailbox;
  bool has_settings;
  bool is_opening;
  int fd;
  struct stat pipe;
  pid_t pid;
  bool *is_parent; /* the kernel clears it in a child, however that was forked */
} trace = { &unread, .fd = -1 };

/* getenv() and unsetenv() will not do, as bash has its own. */
static char *
get_value (char *entry, const char *name)
{
  size_t length = strlen (name);

  return strncmp (entry, name, length) == 0 && entry[length] == '=' ? entry + length + 1 : NULL;
}

/* A static program passes the variables on to its children, which are not to be recorded. */
int
moraine_trace_get_descriptor (void)
{
  for (char **entry = environ; !trace.has_settings && entry != NULL && *entry != NULL; entry++)
    {
      char *settings = get_value (*entry, MORAINE_MAILBOX_VARIABLE);

      trace.has_settings = settings != NULL;
      if (settings != NULL && strtol (settings, &settings, 10) == getppid ())
        trace.fd = (int) strtol (settings, NULL, 10);
    }
  return trace.fd;
}

static void
restore_environment (void)
{
  char **kept = environ;

  for (char **entry = environ; *entry != NULL; entry++)
    {
      char *own = *entry;

      *entry = NULL;
      if (get_value (own, MORAINE_MAILBOX_VARIABLE) != NULL)
        own = strstr (own, "LD_PRELOAD=");
      else if (get_value (own, "LD_PRELOAD") != NULL ||
               get_value (own, "DUMP_HEAPTRACK_OUTPUT") != NULL)
        own = NULL;
      if (own != NULL)
        *kept++ = own;
    }
}

MoraineMailbox *
moraine_trace_get_mailbox (void)
{
  return trace.mailbox;
}

bool
moraine_trace_is_recorded (void)
{
  return trace.fd >= 0 && getpid () == trace.pid;
}

static void *
map (void *address, size_t size, int flags, int fd)
{
  void *memory = mmap (address, size, PROT_READ | PROT_WRITE, flags, fd, 0);

  return memory != MAP_FAILED ? memory : NULL;
}

int
moraine_trace_open (void)
{
  int fd = moraine_trace_get_descriptor ();
  MoraineMailbox *mailbox = fd >= 0 ? map (NULL, sizeof *mailbox, MAP_SHARED, fd - 1) : NULL;

  restore_environment ();
  trace.has_settings = true;
  if (mailbox == NULL || fstat (fd, &trace.pipe) != 0 ||
      (trace.is_parent = map (NULL, 1, MAP_PRIVATE | MAP_ANONYMOUS, -1)) == NULL)
    {
      trace.fd = -1;
      return memfd_create ("unread", MFD_CLOEXEC);
    }
  madvise (trace.is_parent, 1, MADV_WIPEONFORK);
  *trace.is_parent = trace.is_opening = true;
  trace.mailbox = mailbox;
  trace.pid = getpid ();
  moraine_next ()->close (fd - 1);
  fcntl (fd, F_SETFD, FD_CLOEXEC);
  return fd;
}

void
moraine_trace_finish_opening (void)
{
  trace.is_opening = false;
}

void *
moraine_trace_lend_piece (size_t size)
{
  if (!trace.is_opening || size != sizeof trace.mailbox->piece)
    return NULL;
  trace.is_opening = false;
  trace.mailbox->has_piece = true;
  return trace.mailbox->piece;
}

static bool
has_pipe (void)
{
  struct stat status;

  return fstat (trace.fd, &status) == 0 && status.st_dev == trace.pipe.st_dev &&
         status.st_ino == trace.pipe.st_ino;
}

/* Whatever the program does to the descriptor, nothing is ever written to a file of its own. */
ssize_t
moraine_trace_write (const void *bytes, size_t size)
{
  MoraineMailbox *mailbox = trace.mailbox;
  int programs_error = errno;
  ssize_t n_written = -1;

  while (!mailbox->is_cut && has_pipe () &&
         (n_written = moraine_next ()->write (trace.fd, bytes, size)) < 0 && errno == EINTR)
    continue;
  if (bytes == mailbox->piece)
    memset (mailbox->piece, 0, sizeof mailbox->piece);
  if (n_written == (ssize_t) size)
    mailbox->n_written += size;
  else
    mailbox->is_cut = true;
  errno = programs_error;
  return (ssize_t) size;
}

void
moraine_trace_check_for_fork (void)
{
  if (trace.is_parent == NULL || *trace.is_parent)
    return;
  trace.is_parent = NULL;
  trace.mailbox->has_started_process = true;
  map (trace.mailbox, sizeof *trace.mailbox, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1);
  trace.mailbox->is_cut = true;
  moraine_next ()->heaptrack_pause ();
  if (has_pipe ())
    moraine_next ()->close (trace.fd);
}

void
moraine_trace_stop (void)
{
  moraine_next ()->heaptrack_stop ();
  trace.mailbox->is_cut = true;
}

static void
note_fork (void)
{
  trace.mailbox->has_started_process = true;
}

/* Any call sets heaptrack up, if none has yet. */
__attribute__ ((constructor)) static void
start (void)
{
  moraine_next ()->free (NULL);
  if (trace.fd < 0)
    moraine_trace_stop ();
  pthread_atfork (note_fork, NULL, moraine_trace_check_for_fork);
  /* heaptrack's start has left its failures behind, and the program would take them for its own.
   * A search that succeeds clears the loader's, where dlerror() would allocate. */
  (void) dlsym (RTLD_NEXT, "free");
  errno = 0;
}
