#include "model/blind-spots.h"

#include <glib/gi18n.h>

/* In the order of the flags. */
static const struct
{
  const char *kind;
  const char *mark;
  const char *description;
} spots_by_bit[] = {
  { "unfinished", " (the recording is unfinished)",
    N_ ("The recording is unfinished: it still goes on, or the recorder did not get to its end.") },
  { "end-missing", " (the end of the run is missing)",
    N_ ("The end of the run is missing, so its peak may be higher. Let the program exit by itself, "
        "or stop it through “moraine-cli record”.") },
  { "killed", " (the program was killed)",
    N_ ("The program was killed before it had finished. Let it exit by itself, or stop it with "
        "Ctrl+C or SIGTERM.") },
  { "started-process", " (it started a process that was not recorded)",
    N_ ("The program started a process that was not recorded. Record that one itself, or all of "
        "them with Massif.") },
  { "became-program", " (it became a program that was not recorded)",
    N_ ("By exec, the program became another that was not recorded. Record that one itself, or "
        "both with Massif.") },
  { "start-missing", " (the start of the run is missing)",
    N_ ("heaptrack joined a program that was already running, so what that had allocated before is "
        "missing.") },
  { "launcher", NULL,
    N_ ("This is the profile of a shell or a launcher, and not of the program that it starts. "
        "Record that one itself, or all of them with “moraine-cli record”.") },
  { "allocator", NULL, N_ ("The program’s allocator was not seen.") },
  { "cut-paths", NULL,
    N_ ("Some call paths are cut short, and may hide these functions. Record with Massif and a "
        "higher --depth, or name a function that is nearer to the allocation.") },
  { "threshold", NULL,
    N_ ("This budget is finer than the threshold, below which call paths have no name. Record with "
        "--threshold=0, or with heaptrack.") },
};

const char *
moraine_blind_spots_get_kind (MoraineBlindSpots spot)
{
  return spots_by_bit[g_bit_storage (spot) - 1].kind;
}

const char *
moraine_blind_spots_describe (MoraineBlindSpots spot)
{
  return _ (spots_by_bit[g_bit_storage (spot) - 1].description);
}

char *
moraine_blind_spots_mark (const char *text, MoraineBlindSpots spots)
{
  GString *marked = g_string_new (text);

  for (guint bit = 0; bit < G_N_ELEMENTS (spots_by_bit); bit++)
    if ((spots & 1U << bit) != 0 && spots_by_bit[bit].mark != NULL)
      g_string_append (marked, spots_by_bit[bit].mark);
  return g_string_free (marked, FALSE);
}

MoraineBlindSpots
moraine_blind_spots_take_marks (char *text)
{
  MoraineBlindSpots spots = 0;

  for (guint bit = G_N_ELEMENTS (spots_by_bit); bit-- > 0;)
    if (spots_by_bit[bit].mark != NULL && g_str_has_suffix (text, spots_by_bit[bit].mark))
      {
        text[strlen (text) - strlen (spots_by_bit[bit].mark)] = '\0';
        spots |= 1U << bit;
      }
  return spots;
}
