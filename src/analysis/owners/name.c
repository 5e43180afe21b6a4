#include "analysis/owners/name.h"

#include "model/frame.h"
#include "model/symbol.h"
#include "model/text.h"

#define LEAST_ROOM 8
#define SCOPES_ROOM 48 /* with less, names are as short as they can be */
#define BRIEF_ROOM 64  /* and with less than this, they have no parameters */

static const char *
find_explanation (const char *name)
{
  static const char *const groups[][2] = {
    { MORAINE_NAME_BELOW_THRESHOLD, N_ ("Call paths that Massif’s --threshold left unnamed") },
    { MORAINE_NAME_MISSING, N_ ("Bytes whose lines were left out of what was pasted") },
    { MORAINE_NAME_UNKNOWN, N_ ("Memory without a known call path; in a page profile, mostly what "
                                "was mapped before the program started") },
    { MORAINE_NAME_SHARED_LIBRARIES, N_ ("What the loader mapped, or allocated for libraries") },
    { MORAINE_NAME_THREAD_STACKS, N_ ("Pages mapped for the stacks of threads") },
    { MORAINE_NAME_THREAD_ARENAS,
      N_ ("Address space that malloc reserves for threads. It takes memory only as it is used.") },
    { MORAINE_NAME_CUT_BY_DEPTH, N_ ("Call paths that end before they reach main") },
    { MORAINE_NAME_OTHER, N_ ("All that has no band of its own") },
    { MORAINE_NAME_NOT_SAMPLED, N_ ("Heap that the trees on either side cannot explain") },
    { MORAINE_NAME_OVERHEAD, N_ ("The allocator’s padding and bookkeeping") },
    { MORAINE_NAME_STACKS, N_ ("The stacks, as measured with --stacks=yes") },
    { MORAINE_NAME_TOTAL, N_ ("All that the profile measures") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_str_equal (groups[i][0], name))
      return groups[i][1];
  return NULL;
}

gboolean
moraine_name_is_group (const char *name)
{
  return find_explanation (name) != NULL;
}

guint
moraine_name_find_runtime (const char *name, gboolean is_of_pages)
{
  static const char *const names[] = { MORAINE_NAME_UNKNOWN, MORAINE_NAME_SHARED_LIBRARIES,
                                       MORAINE_NAME_THREAD_STACKS, MORAINE_NAME_THREAD_ARENAS };

  for (guint i = !is_of_pages; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (name, names[i]))
      return i;
  return MORAINE_NONE;
}

const char *
moraine_name_explain (const char *name)
{
  const char *explanation = find_explanation (name);

  return explanation != NULL ? _ (explanation) : NULL;
}

char *
moraine_name_display (const char *name, guint room)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *function = NULL;
  g_autofree char *location = NULL;
  glong taken;

  if (moraine_name_is_group (name))
    return g_strdup (_ (name));
  if (room == MORAINE_EXACT_NAME ||
      (strlen (name) <= room && strstr (name, "_MOD_") == NULL && strchr (name, '[') == NULL))
    return g_strdup (name);

  moraine_frame_parse (&frame, name);
  if (*frame.location == '\0')
    return moraine_symbol_shorten (name, room);
  taken = g_utf8_strlen (frame.location, -1) + 3;
  function = moraine_symbol_shorten (frame.function, MAX (room - taken, 0));
  location = moraine_text_clip (frame.location, MORAINE_MOST_SHOWN);
  return g_strdup_printf ("%s (%s)", function, location);
}

/* Parameters say little in a legend, and come back where two names need them to differ. */
static char *
shorten_without_parameters (const char *name, guint room)
{
  g_autofree char *shown = moraine_name_display (name, room < SCOPES_ROOM ? 0 : room);
  GString *text = g_string_new (shown);
  char *open = strrchr (text->str, '(');

  if (room >= BRIEF_ROOM || moraine_name_is_group (name))
    return g_string_free (text, FALSE);
  if (open != NULL && open > text->str && open[-1] == ' ')
    open = memrchr (text->str, '(', open - text->str);
  if (open != NULL && open > text->str && strchr (open, ')') != NULL &&
      strchr (" ", strchr (open, ')')[1]) != NULL && open[-1] != ' ' &&
      !g_str_has_prefix (MAX (open - strlen ("operator"), text->str), "operator("))
    g_string_erase (text, open - text->str, strchr (open, ')') - open + 1);
  return g_string_free (text, FALSE);
}

/* Takes @whole. */
static char *
drop_scopes (char *whole, gboolean (*fits) (gpointer data, const char *text), gpointer data)
{
  g_autofree char *all = whole;
  char *text = g_strdup (all);

  for (const char *rest = all;
       !fits (data, text) && (rest = moraine_symbol_skip_scope (rest)) != NULL;)
    {
      g_free (text);
      text = g_strconcat ("…", rest, NULL);
    }
  return text;
}

static gboolean
has_room (gpointer room, const char *text)
{
  return g_utf8_strlen (text, -1) <= GPOINTER_TO_UINT (room);
}

char *
moraine_name_display_briefly (const char *name, guint room)
{
  g_autofree char *text =
      drop_scopes (shorten_without_parameters (name, room), has_room, GUINT_TO_POINTER (room));

  return has_room (GUINT_TO_POINTER (room), text) ? g_steal_pointer (&text)
                                                  : moraine_text_clip (text, room - 1);
}

char *
moraine_name_fit (const char *name, guint room, gboolean (*fits) (gpointer data, const char *text),
                  gpointer data)
{
  for (guint attempt = 0; attempt < 2; attempt++)
    {
      g_autofree char *text = moraine_name_display (name, attempt == 0 ? room : 0);

      if (fits (data, text))
        return g_steal_pointer (&text);
    }
  return drop_scopes (shorten_without_parameters (name, 0), fits, data);
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c > 127;
}

/* The word of @name at which it first differs from @other. */
static char *
find_difference (const char *name, const char *other)
{
  const char *start = name;
  const char *end;

  while (*start != '\0' && *start == *other++)
    start++;
  while (start > name && is_in_word (start[-1]))
    start--;
  while (*start != '\0' && !is_in_word (*start))
    start++;
  for (end = start; is_in_word (*end);)
    end++;
  return g_strndup (start, end - start);
}

static guint
find_alike (GStrv texts, guint n, guint index, guint from)
{
  while (from < n && (from == index || !g_str_equal (texts[from], texts[index])))
    from++;
  return from;
}

/* "Store<…>::open · Road" */
static char *
fit_with_difference (const char *name, const char *other, guint room)
{
  g_autofree char *difference = find_difference (name, other);
  g_autofree char *word = moraine_text_clip (difference, MAX (room / 2, LEAST_ROOM));
  g_autofree char *text = moraine_name_display_briefly (
      name, MAX ((glong) room - g_utf8_strlen (word, -1) - 3, LEAST_ROOM));

  return *word != '\0' ? g_strconcat (text, " · ", word, NULL) : g_steal_pointer (&text);
}

GStrv
moraine_name_display_apart (const char *const *names, guint n, guint room)
{
  g_auto (GStrv) plain = g_new0 (char *, n + 1);
  GStrv texts = g_new0 (char *, n + 1);

  room = MAX (room, LEAST_ROOM);
  for (guint i = 0; i < n; i++)
    plain[i] = moraine_name_display_briefly (names[i], room);
  for (guint i = 0; i < n; i++)
    {
      guint alike = find_alike (plain, n, i, 0);

      texts[i] =
          alike < n ? fit_with_difference (names[i], names[alike], room) : g_strdup (plain[i]);
    }

  /* Three or more may differ in different places. */
  for (guint i = n; i > 0; i--)
    if (find_alike (texts, i, i - 1, 0) < i)
      {
        g_autofree char *text = texts[i - 1];

        texts[i - 1] = g_strdup_printf ("%s #%u", text, i);
      }
  return texts;
}

void
moraine_caption_init_for_label (MoraineCaption *caption, const char *label, guint room)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  caption->function = frame.below_threshold || room == MORAINE_EXACT_NAME
                          ? g_strdup (frame.function)
                          : moraine_symbol_shorten (frame.function, room);
  caption->location =
      g_strdup (room >= MORAINE_LONG_NAME ? frame.location : moraine_frame_short_location (&frame));
}

void
moraine_caption_drop_line (MoraineCaption *caption)
{
  char *colon = strrchr (caption->location, ':');

  if (colon != NULL && colon[1 + strspn (colon + 1, "0123456789")] == '\0')
    *colon = '\0';
}

void
moraine_caption_init (MoraineCaption *caption, const MoraineTree *tree, guint node, guint room)
{
  g_auto (MoraineFrame) frame = { 0 };

  if (node == 0)
    *caption = (MoraineCaption){ g_strdup (moraine_tree_get_label (tree, node)), g_strdup ("") };
  else if (tree->nodes[node].flags & MORAINE_NODE_GROUP)
    *caption = (MoraineCaption){
      moraine_name_display (moraine_tree_get_name (tree, node), MORAINE_WHOLE_NAME), g_strdup ("")
    };
  else
    moraine_caption_init_for_label (caption, moraine_tree_get_label (tree, node), room);

  /* Its address is all that there is to go on. */
  moraine_frame_parse (&frame, moraine_tree_get_label (tree, node));
  if (room != MORAINE_EXACT_NAME && room >= MORAINE_LONG_NAME && frame.address != 0 &&
      !moraine_frame_has_symbol (&frame))
    {
      g_autofree char *function = caption->function;

      caption->function = g_strdup_printf ("%s 0x%" G_GINT64_MODIFIER "X", function, frame.address);
    }

  /* No one line holds the bytes of a row that has several. Programs get its largest. */
  if ((tree->nodes[node].flags & MORAINE_NODE_SEVERAL_LINES) && room != MORAINE_EXACT_NAME)
    moraine_caption_drop_line (caption);
}

void
moraine_caption_clear (MoraineCaption *caption)
{
  g_clear_pointer (&caption->function, g_free);
  g_clear_pointer (&caption->location, g_free);
}
