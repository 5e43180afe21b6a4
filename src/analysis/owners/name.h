/* The names of owners and rows, and how they are shown. A name that Moraine makes up stays in
 * English inside the program and in JSON, and is translated only for display. */
#pragma once

#include <glib/gi18n.h>

#include "model/tree.h"

#define MORAINE_NAME_BELOW_THRESHOLD N_ ("Below threshold")
#define MORAINE_NAME_MISSING N_ ("Missing from the text")
#define MORAINE_NAME_UNKNOWN N_ ("Unknown")
#define MORAINE_NAME_SHARED_LIBRARIES N_ ("Shared libraries")
#define MORAINE_NAME_THREAD_STACKS N_ ("Thread stacks")
#define MORAINE_NAME_THREAD_ARENAS N_ ("Thread arenas")
#define MORAINE_NAME_CUT_BY_DEPTH N_ ("Cut off by --depth")
#define MORAINE_NAME_OTHER N_ ("Other")
#define MORAINE_NAME_NOT_SAMPLED N_ ("Not sampled")
#define MORAINE_NAME_OVERHEAD N_ ("Allocator overhead")
#define MORAINE_NAME_STACKS N_ ("Stacks")
#define MORAINE_NAME_TOTAL N_ ("Total memory")

/* Room for a name on a line of text. */
#define MORAINE_LONG_NAME 100

/* Room for a name that is not to be shortened: for people, and as the profile spells it. */
#define MORAINE_WHOLE_NAME (G_MAXUINT - 1)
#define MORAINE_EXACT_NAME G_MAXUINT

/* Whether @name is one of the above. */
gboolean moraine_name_is_group (const char *name);

/* The place of an owner among those that stand for the runtime's own memory; or MORAINE_NONE. */
guint moraine_name_find_runtime (const char *name, gboolean is_of_pages);

/* A sentence on what such a name stands for, or NULL for any other. */
const char *moraine_name_explain (const char *name);

/* An owner's or a band's name for display, shortened towards @room characters. */
char *moraine_name_display (const char *name, guint room);

/* The same in no more than @room, without parameters if that is little. */
char *moraine_name_display_briefly (const char *name, guint room);

/* The fullest form that @fits, which about @room characters do. The function's own name goes last:
 * after its templates, its parameters and its scopes. */
char *moraine_name_fit (const char *name, guint room,
                        gboolean (*fits) (gpointer data, const char *text), gpointer data);

/* The same for @n names, and so that no two read alike. */
GStrv moraine_name_display_apart (const char *const *names, guint n, guint room);

/* What a row of a tree says. */
typedef struct
{
  char *function;
  char *location;
} MoraineCaption;

/* With a long name, the location keeps its folders, and a frame without a symbol has its address.
 */
void moraine_caption_init (MoraineCaption *caption, const MoraineTree *tree, guint node,
                           guint room);
void moraine_caption_init_for_label (MoraineCaption *caption, const char *label, guint room);

/* Leaves only the file of its location. */
void moraine_caption_drop_line (MoraineCaption *caption);
void moraine_caption_clear (MoraineCaption *caption);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineCaption, moraine_caption_clear)
