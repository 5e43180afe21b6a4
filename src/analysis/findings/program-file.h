/* What a program's file tells of how it gets its memory. */
#pragma once

#include <glib.h>

typedef enum
{
  MORAINE_PROGRAM_USUAL, /* or not known */
  MORAINE_PROGRAM_GO,
  MORAINE_PROGRAM_STATIC,
  MORAINE_PROGRAM_OWN_ALLOCATOR, /* it has jemalloc, mimalloc or tcmalloc in it */
} MoraineProgramKind;

MoraineProgramKind moraine_program_file_examine (const char *path);
