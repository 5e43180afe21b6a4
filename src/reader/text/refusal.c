#include "reader/text/refusal.h"

#include <glib/gi18n.h>
#include <string.h>

gboolean
moraine_refusal_is_binary (const GString *start)
{
  return strlen (start->str) < start->len;
}

const char *
moraine_refusal_explain (const GString *start)
{
  static const char *const signs[][2] = {
    { "time_unit: ", N_ ("this Massif profile ends before its first snapshot") },
    { "useful-heap(B)",
      N_ ("this is the heading of a report’s table; the rows under it are needed") },
    { "ms_print arguments:", NULL },
    { "+------", N_ ("this is only the picture at the top of a report of ms_print; the table under "
                     "it is needed") },
    { "Massif, a heap profiler", N_ ("this is not a Massif profile, but what Valgrind printed; the "
                                     "profile is the file massif.out.PID") },
    { "Memcheck, a memory", NULL },
    { "HEAP SUMMARY:", NULL },
    { "in loss record",
      N_ ("this is not a Massif profile, but a log of Memcheck; record with --tool=massif") },
    { "\"dhatFileVersion\"", N_ ("this is a profile of DHAT, which has no timeline; open it in "
                                 "Valgrind’s dh_view.html, or record with “moraine-cli record”") },
    { "MOST CALLS TO ALLOCATION FUNCTIONS", NULL },
    { "PEAK MEMORY CONSUMERS", NULL },
    { "peak heap memory consumption:", N_ ("this is the text of heaptrack_print; open the file "
                                           "that it was made from, heaptrack.PROGRAM.PID.zst") },
    { "\nevents: ", N_ ("this is not a Massif profile, but one of another Valgrind tool; record "
                        "with --tool=massif") },
  };
  const char *text = start->str;
  gboolean is_found = FALSE;

  if (start->len == 0)
    return _ ("the file is empty; Massif writes its profile only when the program exits");
  if (g_str_has_prefix (text, "\xFF\xFE") || g_str_has_prefix (text, "\xFE\xFF"))
    return _ (
        "this is not text in UTF-8 but in UTF-16; convert it with “iconv -f UTF-16 -t UTF-8”");
  if (g_str_has_prefix (text, "7z\xBC\xAF"))
    return _ ("this is a 7z archive, which Moraine cannot unpack; use “7z x FILE” first");
  if (start->len > 3 && memcmp (text, "\x5D\0\0", 3) == 0)
    return _ ("this is packed in the old lzma format, which Moraine cannot unpack; use “unlzma "
              "FILE” first");
  if (moraine_refusal_is_binary (start))
    return _ ("this is not text in UTF-8, so not a Massif profile");
  if (strcspn (text, "\r") + 1 < strcspn (text, "\n"))
    return _ ("its lines end in a carriage return alone, which Massif never writes");

  /* A sign without a text has that of the next. */
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if ((is_found |= strstr (text, signs[i][0]) != NULL) && signs[i][1] != NULL)
      return _ (signs[i][1]);
  return _ ("this is not a Massif profile or a report of ms_print: it has no snapshot");
}
