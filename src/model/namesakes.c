#include "model/namesakes.h"

#include "model/symbol.h"

/* Each new call is compared with the others of its name, so only so many are kept. */
#define MAX_CALLS 256

typedef struct
{
  const char *file; /* in the chunk, as is `call` */
  const char *call;
  guint line;
  guint first_line; /* of its function */
} Call;

struct _MoraineNamesakes
{
  GStringChunk *texts;
  GHashTable *calls; /* by name: an array of Call */
};

MoraineNamesakes *
moraine_namesakes_new (void)
{
  MoraineNamesakes *self = g_new (MoraineNamesakes, 1);

  self->texts = g_string_chunk_new (1024);
  self->calls =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  return self;
}

void
moraine_namesakes_free (MoraineNamesakes *self)
{
  g_string_chunk_free (self->texts);
  g_hash_table_unref (self->calls);
  g_free (self);
}

/* In C and Fortran a bare name is the whole name. */
static gboolean
has_methods (const char *file)
{
  const char *dot = strrchr (file, '.');

  return dot == NULL || !(g_str_equal (dot, ".c") || g_ascii_tolower (dot[1]) == 'f');
}

static void
join_functions (GArray *calls, const char *file, guint first, guint second)
{
  for (Call *call = (Call *) calls->data; call < (Call *) calls->data + calls->len; call++)
    if (call->file == file && call->first_line == MAX (first, second))
      call->first_line = MIN (first, second);
}

void
moraine_namesakes_add (MoraineNamesakes *self, const MoraineFrame *inlined,
                       const MoraineFrame *host)
{
  GArray *calls = g_hash_table_lookup (self->calls, inlined->function);
  guint line = moraine_frame_get_line (inlined);
  const Call *added;

  if (!has_methods (inlined->file) || !has_methods (host->file) ||
      !moraine_symbol_is_bare (inlined->function) || (calls != NULL && calls->len == MAX_CALLS))
    return;
  if (calls == NULL)
    g_hash_table_insert (self->calls, g_strdup (inlined->function),
                         calls = g_array_new (FALSE, FALSE, sizeof (Call)));

  g_array_append_vals (calls,
                       &(Call){ g_string_chunk_insert_const (self->texts, inlined->file),
                                g_string_chunk_insert_const (self->texts, host->location), line,
                                line },
                       1);
  added = &g_array_index (calls, Call, calls->len - 1);
  for (const Call *call = (const Call *) calls->data; call < added; call++)
    if (call->file == added->file && (call->call == added->call || call->line == line) &&
        call->first_line != added->first_line)
      join_functions (calls, added->file, call->first_line, added->first_line);
}

static const Call *
find_nearest (const GArray *calls, const MoraineFrame *frame)
{
  int line = (int) moraine_frame_get_line (frame);
  const Call *nearest = NULL;

  for (guint i = 0; line > 0 && i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);

      if (g_str_equal (call->file, frame->file) &&
          (nearest == NULL || ABS ((int) call->line - line) < ABS ((int) nearest->line - line)))
        nearest = call;
    }
  return nearest;
}

guint
moraine_namesakes_find_line (const MoraineNamesakes *self, const MoraineFrame *frame,
                             MoraineRivalFunc is_rival, gconstpointer data)
{
  const GArray *calls = g_hash_table_lookup (self->calls, frame->function);
  const Call *own = calls != NULL ? find_nearest (calls, frame) : NULL;
  const char *asked = NULL;

  for (guint i = 0; own != NULL && i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      MoraineFrame other = { frame->function, (char *) call->file, (char *) call->file };

      if (call->file == own->file ? call->first_line != own->first_line
                                  : call->file != asked && is_rival (data, &other))
        return own->first_line;
      asked = call->file;
    }
  return 0;
}

gboolean
moraine_namesakes_has (const MoraineNamesakes *self, const MoraineFrame *frame)
{
  const GArray *calls = g_hash_table_lookup (self->calls, frame->function);

  return calls != NULL && find_nearest (calls, frame) != NULL;
}
