#include "recorder/connection.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "recorder/descriptor.h"

#define REQUESTS "-from-vgdb-to-"
#define REPLIES "-to-vgdb-from-"
#define COUNTERS "-shared-mem-vgdb-"

/* The file starts with the counts of the bytes that were sent and read. Its size tells the width of
 * the process, and so where it has the client's PID. */
#define SENT_OFFSET 0
#define READ_OFFSET 4
#define SIZE_32_BIT 36
#define SIZE_64_BIT 48
#define CLIENT_OFFSET_32_BIT 32
#define CLIENT_OFFSET_64_BIT 40

/* A process opens the pipe for its replies only if the client's PID is alive, and then waits until
 * somebody reads it. 0 is always alive, in any namespace, and no process has the other. */
#define LIVE_CLIENT 0
#define NO_CLIENT G_MAXINT32

/* GDB numbers the signals in its own way. */
#define GDB_SIGTRAP 5
#define GDB_WAKING_SIGNAL 12
#define GDB_LAST_SIGNAL 151

/* In a packet, "*" and a character repeat the one before so many times less than its code. */
#define REPEAT_BIAS 29

#define GLANCE_MILLISECONDS 20
#define PATIENCE (30 * G_TIME_SPAN_SECOND)

void
moraine_connection_init (MoraineConnection *self)
{
  *self = (MoraineConnection){
    .replies = -1, .requests = -1, .counters = -1, .received = g_string_new (NULL)
  };
}

void
moraine_connection_clear (MoraineConnection *self)
{
  moraine_connection_close (self);
  moraine_descriptor_close (&self->requests);
  g_string_free (self->received, TRUE);
}

GStrv
moraine_connection_list (const char *prefix, GPid number)
{
  g_autofree char *parent = g_path_get_dirname (prefix);
  const char *base = strrchr (prefix, '/') + 1;
  g_autofree char *start = number != 0 ? g_strdup_printf ("%s" REQUESTS "%d-by-", base, number)
                                       : g_strconcat (base, REQUESTS, NULL);
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);
  GPtrArray *paths = g_ptr_array_new ();

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, start))
      g_ptr_array_add (paths, g_build_filename (parent, name, NULL));
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

static char *
get_part_path (const char *path, const char *part)
{
  const char *word = g_strrstr (path, REQUESTS);

  return g_strdup_printf ("%.*s%s%s", (int) (word - path), path, part, word + strlen (REQUESTS));
}

/* The process may have fewer rights than the recorder, so no link of its making is followed. */
static int
open_part (const char *path, const char *part, int access, struct stat *status)
{
  g_autofree char *part_path = get_part_path (path, part);
  int fd = open (part_path, access | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);

  if (fd >= 0 && (fstat (fd, status) != 0 || status->st_nlink != 1))
    moraine_descriptor_close (&fd);
  return fd;
}

void
moraine_connection_open_up (const char *path)
{
  for (const char *const *part = (const char *[]){ REQUESTS, REPLIES, NULL }; *part != NULL; part++)
    {
      struct stat status;
      int fd = open_part (path, *part, O_RDONLY, &status);

      fchmod (fd, DEFFILEMODE);
      moraine_descriptor_close (&fd);
    }
}

void
moraine_connection_remove_pipes (const char *path)
{
  for (const char *const *part = (const char *[]){ REQUESTS, REPLIES, COUNTERS, NULL };
       *part != NULL; part++)
    {
      g_autofree char *part_path = get_part_path (path, *part);

      unlink (part_path);
    }
}

static guint32
get_field (const MoraineConnection *self, off_t offset)
{
  guint32 value;

  return pread (self->counters, &value, sizeof value, offset) == sizeof value ? value : 0;
}

static gboolean
set_field (const MoraineConnection *self, off_t offset, guint32 value)
{
  return pwrite (self->counters, &value, sizeof value, offset) == sizeof value;
}

/* vgdb takes the same lock. */
static gboolean
open_counters (MoraineConnection *self, const char *path)
{
  struct stat status;

  if ((self->counters = open_part (path, COUNTERS, O_RDWR, &status)) < 0)
    return FALSE;
  self->is_32_bit = status.st_size == SIZE_32_BIT;
  self->client_offset = self->is_32_bit ? CLIENT_OFFSET_32_BIT : CLIENT_OFFSET_64_BIT;
  return (self->is_32_bit || status.st_size == SIZE_64_BIT) &&
         fcntl (self->counters, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK, .l_len = 1 }) == 0;
}

/* A process opens the pipe of requests last of all, and until then it cannot be opened for writing
 * alone. It is held for reading too, so that writing never raises SIGPIPE. */
gboolean
moraine_connection_open (MoraineConnection *self, const char *path)
{
  struct stat earlier = { 0 };
  struct stat status;
  int trial;

  if (self->requests >= 0 && fstat (self->requests, &earlier) == 0 && lstat (path, &status) == 0 &&
      status.st_ino == earlier.st_ino)
    return FALSE;
  trial = open_counters (self, path) ? open_part (path, REQUESTS, O_WRONLY, &status) : -1;
  if (trial >= 0 && (self->replies = open_part (path, REPLIES, O_RDONLY, &status)) >= 0)
    {
      moraine_descriptor_close (&self->requests);
      self->requests = open_part (path, REQUESTS, O_RDWR, &status);
      self->is_open = self->requests >= 0;
    }
  moraine_descriptor_close (&trial);
  if (!self->is_open)
    moraine_connection_close (self);
  return self->is_open;
}

void
moraine_connection_close (MoraineConnection *self)
{
  char unread[PIPE_BUF];

  if (self->is_open && set_field (self, self->client_offset, NO_CLIENT) &&
      set_field (self, SENT_OFFSET, get_field (self, READ_OFFSET)))
    while (read (self->requests, unread, sizeof unread) > 0)
      continue;
  moraine_descriptor_close (&self->replies);
  moraine_descriptor_close (&self->counters);
  g_string_truncate (self->received, 0);
  self->is_open = self->has_replied = self->is_behind = FALSE;
}

static void
send_bytes (MoraineConnection *self, const char *bytes)
{
  guint32 n_sent = get_field (self, SENT_OFFSET);
  gssize size = self->is_open ? write (self->requests, bytes, strlen (bytes)) : -1;

  if (size > 0)
    set_field (self, SENT_OFFSET, n_sent + size);
}

/* A process that reads this together with the packet that resumes it never looks at it. */
gboolean
moraine_connection_interrupt (MoraineConnection *self)
{
  if (!moraine_connection_has_read_all (self))
    return FALSE;
  send_bytes (self, "\003");
  return TRUE;
}

/* Between packets, an acknowledgement means nothing. */
void
moraine_connection_knock (MoraineConnection *self)
{
  set_field (self, self->client_offset, NO_CLIENT);
  send_bytes (self, "+");
}

gboolean
moraine_connection_has_read_all (const MoraineConnection *self)
{
  return get_field (self, SENT_OFFSET) == get_field (self, READ_OFFSET);
}

/* A packet is "$", its text, "#", and two digits of a checksum, which a pipe does not need. */
static char *
take_packet (GString *received)
{
  const char *start = strchr (received->str, '$');
  const char *end = start != NULL ? strchr (start, '#') : NULL;
  GString *packet;

  if (end == NULL)
    return NULL;
  packet = g_string_new (NULL);
  for (const char *p = start + 1; p < end; p++)
    if (*p != '*')
      g_string_append_c (packet, *p);
    else
      for (int n = *++p - REPEAT_BIAS; n > 0; n--)
        g_string_append_c (packet, p[-2]);
  g_string_erase (received, 0, end + 1 - received->str);
  return g_string_free (packet, FALSE);
}

/* From the first reply on, a process that finds nobody reading must not wait for a new reader. */
char *
moraine_connection_receive (MoraineConnection *self)
{
  char *packet;

  while ((packet = take_packet (self->received)) == NULL &&
         poll (&(struct pollfd){ self->replies, POLLIN }, 1, 0) > 0)
    {
      char block[PIPE_BUF];
      gssize size = read (self->replies, block, sizeof block);

      if (size == 0)
        moraine_connection_close (self);
      if (size <= 0)
        return NULL;
      g_string_append_len (self->received, block, size);
      if (!self->has_replied)
        self->has_replied = set_field (self, self->client_offset, NO_CLIENT);
    }
  self->is_behind &= packet == NULL || *packet != 'T';
  return packet;
}

/* Neither the text that a command prints, nor the stop of its parent, which a child repeats. */
static gboolean
is_reply (const char *packet)
{
  return *packet != 'T' && (*packet != 'O' || g_str_equal (packet, "OK"));
}

static char *
await_reply (MoraineConnection *self, const MoraineProcess *process)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  while (self->is_open && !self->is_behind)
    {
      g_autofree char *packet = moraine_connection_receive (self);

      if (packet != NULL && is_reply (packet))
        return g_steal_pointer (&packet);
      if (packet == NULL && self->is_open &&
          poll (&(struct pollfd){ self->replies, POLLIN }, 1, GLANCE_MILLISECONDS) == 0)
        self->is_behind = moraine_process_has_ended (process) ||
                          moraine_process_is_suspended (process->id) ||
                          g_get_monotonic_time () > deadline;
    }
  return NULL;
}

/* The "+" acknowledges whatever came before, as is needed until the greeting is through. */
char *
moraine_connection_ask (MoraineConnection *self, const MoraineProcess *process, const char *packet)
{
  g_autofree char *bytes = NULL;
  guint8 sum = 0;

  for (const char *p = packet; *p != '\0'; p++)
    sum += *p;
  bytes = g_strdup_printf ("+$%s#%02x", packet, sum);
  send_bytes (self, bytes);
  return process != NULL ? await_reply (self, process) : NULL;
}

void
moraine_connection_greet (MoraineConnection *self, const MoraineProcess *process,
                          gboolean passes_all_signals)
{
  g_autoptr (GString) signals = g_string_new ("QPassSignals:1");

  for (int number = 2; number <= GDB_LAST_SIGNAL; number++)
    if (number != GDB_WAKING_SIGNAL || passes_all_signals)
      g_string_append_printf (signals, ";%x", number);
  set_field (self, self->client_offset, process != NULL ? LIVE_CLIENT : NO_CLIENT);
  self->has_replied = FALSE;
  g_free (moraine_connection_ask (self, process, "QStartNoAckMode"));
  g_free (moraine_connection_ask (self, process, signals->str));
}

static char *
give_command (MoraineConnection *self, const MoraineProcess *process, const char *command)
{
  g_autoptr (GString) packet = g_string_new ("qRcmd,");

  for (const char *p = command; *p != '\0'; p++)
    g_string_append_printf (packet, "%02x", (guchar) *p);
  return moraine_connection_ask (self, process, packet->str);
}

gboolean
moraine_connection_have_written (MoraineConnection *self, const MoraineProcess *process,
                                 const char *command, const char *path)
{
  g_autofree char *whole = g_strjoin (" ", command, path, NULL);
  g_autofree char *reply = give_command (self, process, whole);

  return reply != NULL;
}

void
moraine_connection_unfollow (MoraineConnection *self, const MoraineProcess *process)
{
  g_free (moraine_connection_ask (self, process, "QCatchSyscalls:0"));
  g_free (give_command (self, process, "v.clo --trace-children=no"));
}

int
moraine_connection_get_signal (const char *packet)
{
  return strlen (packet) < 3
             ? 0
             : g_ascii_xdigit_value (packet[1]) * 16 + g_ascii_xdigit_value (packet[2]);
}

/* A signal at which the process has stopped reaches it only if it is handed back. */
void
moraine_connection_resume (MoraineConnection *self, const char *stop)
{
  int number = stop != NULL ? moraine_connection_get_signal (stop) : GDB_SIGTRAP;
  g_autofree char *packet = g_strdup_printf ("C%02x", number);

  moraine_connection_ask (self, NULL, number == GDB_SIGTRAP ? "c" : packet);
}
