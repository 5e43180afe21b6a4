#include "analysis/findings/program-file.h"

#include <link.h>
#include <string.h>

/* Whether it is a program for this machine that names no loader. */
static gboolean
is_static (const char *bytes, gsize size)
{
  ElfW (Ehdr) header;

  memcpy (&header, bytes, sizeof header);
  if (header.e_phentsize != sizeof (ElfW (Phdr)) || header.e_phoff > size ||
      header.e_phnum > (size - header.e_phoff) / header.e_phentsize)
    return FALSE;
  for (gsize i = 0; i < header.e_phnum; i++)
    {
      ElfW (Phdr) segment;

      memcpy (&segment, bytes + header.e_phoff + i * sizeof segment, sizeof segment);
      if (segment.p_type == PT_INTERP)
        return FALSE;
    }
  return TRUE;
}

static gboolean
holds (const char *bytes, gsize size, const char *text)
{
  return memmem (bytes, size, text, strlen (text)) != NULL;
}

MoraineProgramKind
moraine_program_file_examine (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gsize size = file != NULL ? g_mapped_file_get_length (file) : 0;
  const char *bytes = file != NULL ? g_mapped_file_get_contents (file) : NULL;

  if (size < sizeof (ElfW (Ehdr)) || memcmp (bytes, ELFMAG, SELFMAG) != 0)
    return MORAINE_PROGRAM_USUAL;
  if (holds (bytes, size, "\xff Go buildinf:"))
    return MORAINE_PROGRAM_GO;
  if (is_static (bytes, size))
    return MORAINE_PROGRAM_STATIC;
  return holds (bytes, size, "<jemalloc>") || holds (bytes, size, "mimalloc: ") ||
                 holds (bytes, size, "TCMALLOC_")
             ? MORAINE_PROGRAM_OWN_ALLOCATOR
             : MORAINE_PROGRAM_USUAL;
}
