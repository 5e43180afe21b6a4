/* A heavy pass frees all but a few blocks; the allocator keeps the pages for the idle rest of the
 * run. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void *rows[200000];
static void
heavy_pass (void)
{
  for (int i = 0; i < 200000; i++)
    rows[i] = memset (malloc (1000), 1, 1000);
  for (int i = 0; i < 200000; i++)
    if (i % 500 != 499)
      free (rows[i]);
}
int
main (void)
{
  heavy_pass ();
  for (int i = 0; i < 100; i++)
    {
      free (malloc (64));
      usleep (20000);
    }
  return 0;
}
