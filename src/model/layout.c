#include "model/layout.h"

#include <string.h>

#include "model/maths.h"
#include "model/strings.h"
#include "model/symbol.h"

/* glibc's code lies at least this far inside its mapping, which is no larger than the second. */
#define LIBC_MARGIN (128 << 10)
#define LIBC_SIZE (2 << 20)

/* Valgrind leaves more room than this between the program and the first library. */
#define PROGRAM_REACH (4 << 20)

/* Beyond this many files of one name, the rest are not told apart. */
#define MAX_PATHS 64

struct _MoraineLayout
{
  GArray *program; /* addresses, in order once finished */
  GArray *libc;
  GHashTable *paths;      /* by a file's name: an array of the absolute paths that end in it */
  GHashTable *signatures; /* by stem: the one function that has it; or "" */
  MoraineNamesakes *namesakes;
  MoraineProject *project;
  gboolean has_extension;

  /* Until it is finished. */
  MoraineStrings *labels;
  GHashTable *calls;   /* those of inlined functions that have been seen, by callee and caller */
  GHashTable *callers; /* of frames of the program that have no line; labels' ids */
  GByteArray *is_stripped; /* whether it is such a frame, by label */
  guint32 previous;
};

MoraineLayout *
moraine_layout_new (void)
{
  MoraineLayout *self = g_atomic_rc_box_new0 (MoraineLayout);

  self->program = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->libc = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->signatures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->paths =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->namesakes = moraine_namesakes_new ();
  self->labels = moraine_strings_new ();
  self->calls = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->project = moraine_project_new ();
  self->callers = g_hash_table_new (NULL, NULL);
  self->is_stripped = g_byte_array_new ();
  self->previous = MORAINE_NONE;
  return self;
}

static void
forget_sample (MoraineLayout *self)
{
  g_clear_pointer (&self->labels, moraine_strings_unref);
  g_clear_pointer (&self->calls, g_hash_table_unref);
  g_clear_pointer (&self->callers, g_hash_table_unref);
  g_clear_pointer (&self->is_stripped, g_byte_array_unref);
}

static void
clear (gpointer data)
{
  MoraineLayout *self = data;

  g_array_unref (self->program);
  g_array_unref (self->libc);
  g_hash_table_unref (self->paths);
  g_hash_table_unref (self->signatures);
  moraine_namesakes_free (self->namesakes);
  moraine_project_free (self->project);
  forget_sample (self);
}

MORAINE_DEFINE_REFERENCES (MoraineLayout, moraine_layout, clear)

/* Only names that no program gives its own functions. */
static gboolean
is_of_libc (const MoraineFrame *frame)
{
  static const char *const prefixes[] = { "_IO_",           "__GI_",      "__libc_",
                                          "_nl_",           "__pthread_", "_int_malloc",
                                          "sysmalloc",      "__gconv_",   "start_thread",
                                          "pthread_create", "__nss_",     "(below main)" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (frame->function, prefixes[i]))
      return TRUE;
  return FALSE;
}

static void
add_path (MoraineLayout *self, const MoraineFrame *frame)
{
  const char *name = moraine_frame_short_file (frame);
  GPtrArray *paths = g_hash_table_lookup (self->paths, name);

  if (paths == NULL)
    g_hash_table_insert (self->paths, g_strdup (name),
                         paths = g_ptr_array_new_with_free_func (g_free));
  if (paths->len < MAX_PATHS &&
      !g_ptr_array_find_with_equal_func (paths, frame->file, g_str_equal, NULL))
    g_ptr_array_add (paths, g_strdup (frame->file));
}

/* A function without its parameters and ABI tags; NULL if it has none. */
static char *
make_stem (const char *function)
{
  const char *end = strpbrk (function, "([");

  return end != NULL && end > function && end[-1] != ':' && strstr (function, ")::") == NULL &&
                 strstr (function, "operator") == NULL
             ? g_strndup (function, end - function)
             : NULL;
}

static void
add_signature (MoraineLayout *self, const char *function)
{
  g_autofree char *stem = make_stem (function);
  g_autofree char *identity = stem != NULL ? moraine_symbol_identity (function) : NULL;
  const char *known = stem != NULL ? g_hash_table_lookup (self->signatures, stem) : NULL;

  if (stem != NULL && g_strcmp0 (known, identity) != 0)
    g_hash_table_insert (self->signatures, g_steal_pointer (&stem),
                         known == NULL ? g_steal_pointer (&identity) : g_strdup (""));
}

const char *
moraine_layout_find_signature (const MoraineLayout *self, const char *function)
{
  g_autofree char *stem = make_stem (function);
  const char *known = stem != NULL ? g_hash_table_lookup (self->signatures, stem) : NULL;

  return known != NULL && *known != '\0' ? known : function;
}

static void
add_frame (MoraineLayout *self, const char *label)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  g_byte_array_append (self->is_stripped,
                       &(guint8){ frame.in_library && !moraine_frame_is_in_shared_object (&frame) },
                       1);
  moraine_project_add (self->project, &frame, label);
  add_signature (self, frame.function);
  if (*frame.file == '/' && !frame.in_library)
    add_path (self, &frame);
  if (frame.address == 0)
    return;
  if (frame.in_library ? !moraine_frame_is_in_shared_object (&frame)
                       : g_str_equal (frame.function, "main"))
    g_array_append_val (self->program, frame.address);
  else if (!frame.in_library && is_of_libc (&frame))
    g_array_append_val (self->libc, frame.address);
}

/* An inlined function has the address of its caller. */
static void
add_call (MoraineLayout *self, guint32 callee, guint32 caller)
{
  const char *inner = moraine_strings_get (self->labels, callee);
  const char *outer = moraine_strings_get (self->labels, caller);
  guint64 call = (guint64) callee << 32 | (guint32) (moraine_maths_scatter (callee) + caller);
  g_auto (MoraineFrame) inlined = { 0 };
  g_auto (MoraineFrame) host = { 0 };

  if (strncmp (inner, outer, strcspn (inner, ":") + 1) != 0 ||
      g_hash_table_contains (self->calls, &call))
    return;
  g_hash_table_add (self->calls, g_memdup2 (&call, sizeof call));
  moraine_frame_parse (&inlined, inner);
  moraine_frame_parse (&host, outer);
  if (inlined.address != 0 && moraine_frame_get_line (&inlined) != 0)
    {
      moraine_namesakes_add (self->namesakes, &inlined, &host);
      moraine_project_add_call (self->project, &inlined, &host);
    }
}

void
moraine_layout_add (MoraineLayout *self, const char *label, gsize length, gboolean is_caller)
{
  guint32 n_known = moraine_strings_count (self->labels);
  guint32 id = moraine_strings_intern_len (self->labels, label, length);

  if (id == n_known)
    add_frame (self, moraine_strings_get (self->labels, id));
  if (is_caller && self->previous != MORAINE_NONE)
    {
      add_call (self, self->previous, id);
      if (self->is_stripped->data[self->previous] && !self->is_stripped->data[id])
        g_hash_table_add (self->callers, GUINT_TO_POINTER (id));
    }
  self->previous = id;
}

static int
compare_addresses (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (*(const guint64 *) a, *(const guint64 *) b);
}

static gboolean
is_of_extension (gpointer id, gpointer unused, gpointer data)
{
  const MoraineLayout *self = data;
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, moraine_strings_get (self->labels, GPOINTER_TO_UINT (id)));
  return *frame.file != '\0' && !g_str_has_prefix (frame.file, "/usr/lib") &&
         !g_str_has_prefix (frame.file, "/lib") &&
         moraine_layout_find_object (self, &frame) == MORAINE_OBJECT_UNKNOWN;
}

void
moraine_layout_finish (MoraineLayout *self)
{
  moraine_project_finish (self->project);
  g_array_sort (self->program, compare_addresses);
  g_array_sort (self->libc, compare_addresses);
  self->has_extension = g_hash_table_find (self->callers, is_of_extension, self) != NULL;
  forget_sample (self);
}

/* How far the nearest known addresses lie on either side; very far where there is none. */
typedef struct
{
  guint64 below;
  guint64 above;
} Gaps;

static Gaps
measure_gaps (const GArray *addresses, guint64 address)
{
  const guint64 *all = (const guint64 *) addresses->data;
  guint low = 0;

  for (guint high = addresses->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (all[middle] < address)
        low = middle + 1;
      else
        high = middle;
    }
  return (Gaps){ low > 0 ? MIN (address - all[low - 1], G_MAXINT64) : G_MAXINT64,
                 low < addresses->len ? MIN (all[low] - address, G_MAXINT64) : G_MAXINT64 };
}

MoraineObject
moraine_layout_find_object (const MoraineLayout *self, const MoraineFrame *frame)
{
  Gaps program = measure_gaps (self->program, frame->address);
  Gaps libc = measure_gaps (self->libc, frame->address);

  if (frame->in_library)
    return moraine_frame_is_in_shared_object (frame) ? MORAINE_OBJECT_UNKNOWN
                                                     : MORAINE_OBJECT_PROGRAM;
  if (frame->address == 0)
    return MORAINE_OBJECT_UNKNOWN;
  /* The program comes first, as one that is linked statically has libc in it. */
  if (MIN (program.below, program.above) < PROGRAM_REACH)
    return MORAINE_OBJECT_PROGRAM;
  if (MIN (libc.below, libc.above) < LIBC_MARGIN || libc.below + libc.above < LIBC_SIZE)
    return MORAINE_OBJECT_LIBC;
  return MORAINE_OBJECT_UNKNOWN;
}

gboolean
moraine_layout_has_extension (const MoraineLayout *self)
{
  return self->has_extension;
}

const MoraineProject *
moraine_layout_get_project (const MoraineLayout *self)
{
  return self->project;
}

const MoraineNamesakes *
moraine_layout_get_namesakes (const MoraineLayout *self)
{
  return self->namesakes;
}

const char *
moraine_layout_name_file (const MoraineLayout *self, const MoraineFrame *frame)
{
  const char *name = moraine_frame_short_file (frame);
  const GPtrArray *paths = name != frame->file ? g_hash_table_lookup (self->paths, name) : NULL;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    while (name > frame->file + 1 && !g_str_equal (paths->pdata[i], frame->file) &&
           g_str_has_suffix (paths->pdata[i], name - 1))
      name = (const char *) memrchr (frame->file, '/', name - 1 - frame->file) + 1;
  return name;
}
