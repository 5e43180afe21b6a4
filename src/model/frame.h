/* A tree node's label, taken apart: "0x10926B: open_session() (service.cpp:37)". */
#pragma once

#include <glib.h>

/* Stands, like a threshold row, for bytes whose lines a paste has left out. */
#define MORAINE_MISSING_LABEL "in 1 place, missing from the text"

/* The function of a frame that has no symbol. */
#define MORAINE_NO_SYMBOL "???"

typedef struct
{
  char *function;      /* the whole label, if that is a root or a threshold row */
  char *location;      /* "FILE:LINE", a library's path, or "" */
  char *file;          /* the location without its line */
  guint64 address;     /* 0 if there is none, or it was blanked */
  gboolean in_library; /* the location is a library or a program, and no line */
  gboolean below_threshold;
  gboolean has_cut_location; /* its line was chopped; what is left of an object's path is kept */
} MoraineFrame;

void moraine_frame_parse (MoraineFrame *frame, const char *label);
void moraine_frame_clear (MoraineFrame *frame);

gboolean moraine_frame_has_symbol (const MoraineFrame *frame);

/* The same, but Valgrind's "UnknownInlinedFun" is no name either. */
gboolean moraine_frame_has_name (const MoraineFrame *frame);

/* 0 if the location is no line. */
guint moraine_frame_get_line (const MoraineFrame *frame);

/* Whether the location is a shared library. Any other object is the program. */
gboolean moraine_frame_is_in_shared_object (const MoraineFrame *frame);

/* Whether the function or the location holds @needle, which is case-folded, in any case. */
gboolean moraine_frame_mentions (const MoraineFrame *frame, const char *needle);

/* The file and the location without the folders of an absolute path, which differ from one
 * machine to the next. Both point into @frame. */
const char *moraine_frame_short_file (const MoraineFrame *frame);
const char *moraine_frame_short_location (const MoraineFrame *frame);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineFrame, moraine_frame_clear)
