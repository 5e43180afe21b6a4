/* The live heap stays level, but the resident size climbs: each round's blocks are a little
   too large for the holes that the last round left between its small survivors. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void *pins[60][100];
static void *
make_block (size_t n)
{
  return memset (malloc (n), 1, n);
}
int
main (void)
{
  for (int r = 0; r < 60; r++)
    {
      void *blocks[100];
      for (int i = 0; i < 100; i++)
        blocks[i] = make_block (60000 + 64 * r);
      /* the survivors are the shrunken heads of the blocks */
      usleep (20000);
      for (int i = 0; i < 100; i++)
        pins[r][i] = realloc (blocks[i], 1);
      usleep (20000);
    }
  return 0;
}
