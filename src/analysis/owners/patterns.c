#include "analysis/owners/patterns.h"

#include <string.h>

#include "analysis/owners/name.h"
#include "model/symbol.h"

typedef struct _Glob Glob;

struct _Glob
{
  GPatternSpec *name;       /* NULL for any */
  GPatternSpec *file;       /* NULL for any */
  gboolean spells_brackets; /* then it may mean template arguments or parameters too */
  gboolean spells_folders;
  Glob *next;
};

/* A profile may have a hundred thousand owners, each tried against hundreds of globs. So globs
 * are kept by their first letter, and those that start with a wildcard under 0. */
struct _MorainePatterns
{
  Glob *by_letter[256];
};

MorainePatterns *
moraine_patterns_new (void)
{
  return g_new0 (MorainePatterns, 1);
}

void
moraine_patterns_free (MorainePatterns *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->by_letter); i++)
    while (self->by_letter[i] != NULL)
      {
        Glob *glob = self->by_letter[i];

        self->by_letter[i] = glob->next;
        g_clear_pointer (&glob->name, g_pattern_spec_free);
        g_clear_pointer (&glob->file, g_pattern_spec_free);
        g_free (glob);
      }
  g_free (self);
}

void
moraine_patterns_add (MorainePatterns *self, const char *pattern)
{
  g_auto (GStrv) parts = g_strsplit (pattern, "@", 2);
  const char *name = parts[0] != NULL ? parts[0] : "";
  const char *file = parts[0] != NULL ? parts[1] : NULL;
  /* "???" stands for itself, not for every name of three letters. */
  gboolean starts_wild = *name == '*' || (*name == '?' && !g_str_equal (name, MORAINE_NO_SYMBOL));
  Glob **list = &self->by_letter[starts_wild ? 0 : (guchar) *name];
  Glob *glob = g_new (Glob, 1);

  *glob = (Glob){
    .name = g_str_equal (name, "*") ? NULL : g_pattern_spec_new (name),
    .file = file != NULL ? g_pattern_spec_new (file) : NULL,
    .spells_brackets = strpbrk (name, "<(") != NULL,
    .spells_folders = file != NULL && strchr (file, '/') != NULL,
    .next = *list,
  };
  *list = glob;
}

typedef struct
{
  const char *text;
  gsize length;
} Subject;

static gboolean
name_matches (const Glob *glob, const MoraineFrame *frame, Subject qualified)
{
  g_autofree char *with_templates = NULL;

  if (glob->name == NULL ||
      g_pattern_spec_match (glob->name, qualified.length, qualified.text, NULL))
    return TRUE;
  if (!glob->spells_brackets)
    return FALSE;
  with_templates = moraine_symbol_format (frame->function, MORAINE_SYMBOL_WITH_TEMPLATES);
  return g_pattern_spec_match_string (glob->name, with_templates) ||
         g_pattern_spec_match_string (glob->name, frame->function);
}

static gboolean
match_as (const MorainePatterns *self, const MoraineFrame *frame, const char *qualified)
{
  const char *slash = strrchr (frame->file, '/');
  const char *base = slash != NULL ? slash + 1 : frame->file;
  Subject name = { qualified, strlen (qualified) };
  Subject files[] = { { base, strlen (base) }, { frame->file, strlen (frame->file) } };
  const Glob *lists[] = { self->by_letter[(guchar) *qualified], self->by_letter[0] };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const Glob *glob = lists[i]; glob != NULL; glob = glob->next)
      {
        Subject file = files[glob->spells_folders];

        if ((glob->file == NULL ||
             g_pattern_spec_match (glob->file, file.length, file.text, NULL)) &&
            name_matches (glob, frame, name))
          return TRUE;
      }
  return FALSE;
}

gboolean
moraine_patterns_match (const MorainePatterns *self, const MoraineFrame *frame,
                        const char *qualified)
{
  g_autofree char *fortran = moraine_symbol_read_fortran (qualified);

  return match_as (self, frame, qualified) || (fortran != NULL && match_as (self, frame, fortran));
}

gboolean
moraine_patterns_match_name (const MorainePatterns *self, const char *text)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *name = NULL;

  moraine_frame_parse (&frame, text);
  name = moraine_name_is_group (text)
             ? g_strdup (text)
             : moraine_symbol_format (frame.function, MORAINE_SYMBOL_QUALIFIED);
  return !frame.below_threshold && moraine_patterns_match (self, &frame, name);
}
