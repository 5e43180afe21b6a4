#include "recorder/connection.h"

#include <glib-unix.h>
#include <sys/mman.h>

/* The test plays Valgrind, which counts what it has read after the count of what was sent. */
static void
test_an_interrupt_waits_until_the_resume_was_read (void)
{
  MoraineConnection connection;
  char bytes[32] = "";
  int ends[2];
  guint32 n_read;

  g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
  moraine_connection_init (&connection);
  connection.requests = ends[1];
  connection.counters = memfd_create ("counters", MFD_CLOEXEC);
  connection.is_open = TRUE;

  moraine_connection_resume (&connection, NULL);
  g_assert_false (moraine_connection_interrupt (&connection));
  n_read = read (ends[0], bytes, sizeof bytes - 1);
  g_assert_cmpstr (bytes, ==, "+$c#63");

  g_assert_cmpint (pwrite (connection.counters, &n_read, sizeof n_read, sizeof n_read), >, 0);
  g_assert_true (moraine_connection_interrupt (&connection));
  g_assert_cmpint (read (ends[0], bytes, sizeof bytes), ==, 1);
  g_assert_cmpint ((guchar) *bytes, ==, '\003');

  moraine_connection_clear (&connection);
  close (ends[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/connection/an-interrupt-waits-until-the-resume-was-read",
                   test_an_interrupt_waits_until_the_resume_was_read);
  return g_test_run ();
}
