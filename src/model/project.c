#include "model/project.h"

#include <string.h>

struct _MoraineProject
{
  char *main_path;
  gsize top;             /* the length of the folder in it that holds the whole project */
  char *crate;           /* with its "::" */
  GHashTable *classes;   /* labels, by the name of the class in lower case */
  GHashTable *inlinings; /* addresses at which Rust's standard library is named with its folders */
};

MoraineProject *
moraine_project_new (void)
{
  MoraineProject *self = g_new0 (MoraineProject, 1);

  self->classes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->inlinings = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
moraine_project_free (MoraineProject *self)
{
  g_free (self->main_path);
  g_free (self->crate);
  g_hash_table_unref (self->classes);
  g_hash_table_unref (self->inlinings);
  g_free (self);
}

/* A project may reach far above `main`. So it is all of the first folder that is not shared with
 * the system or with other users. */
static gsize
find_top (const char *path)
{
  g_autoptr (GRegex) shared = g_regex_new (
      "^(/usr/local/[^/]+|/usr/[^/]+|/nix/store|/home|/Users|/opt|/tmp|/build)?(/[^/]+(?=/))?",
      G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int end = 0;

  if (g_regex_match (shared, path, 0, &match))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  return end;
}

static void
add_class (MoraineProject *self, const MoraineFrame *frame, const char *label)
{
  gsize length = strcspn (frame->function, ":<( ");
  g_autofree char *name = g_ascii_strdown (frame->function, (gssize) length);
  const char *known = g_hash_table_lookup (self->classes, name);

  if (frame->function[length] == ':' && g_ascii_isupper (*frame->function) &&
      (known == NULL || g_ascii_strtoull (known, NULL, 16) < frame->address))
    g_hash_table_insert (self->classes, g_steal_pointer (&name), g_strdup (label));
}

void
moraine_project_add (MoraineProject *self, const MoraineFrame *frame, const char *label)
{
  const char *scope_end = strstr (frame->function, "::");
  gboolean is_crates_main = scope_end != NULL && g_str_equal (scope_end, "::main");

  if (is_crates_main && self->crate == NULL)
    self->crate = g_strndup (frame->function, scope_end + 2 - frame->function);
  if ((is_crates_main || g_str_equal (frame->function, "main")) && self->main_path == NULL &&
      !frame->in_library && *frame->file == '/')
    {
      self->main_path = g_canonicalize_filename (frame->file, NULL);
      self->top = find_top (self->main_path);
    }
  if (scope_end != NULL)
    add_class (self, frame, label);
  if (g_str_has_prefix (frame->file, "library/") && frame->address != 0)
    g_hash_table_add (self->inlinings, g_memdup2 (&frame->address, sizeof frame->address));
}

gboolean
moraine_project_has_paths (const MoraineProject *self)
{
  return self->main_path != NULL;
}

const char *
moraine_project_find_path (const MoraineProject *self, const MoraineFrame *frame)
{
  const char *rest = NULL;

  if (self->main_path == NULL || frame->in_library)
    return NULL;
  for (gsize i = 0; frame->file[i] != '\0' && frame->file[i] == self->main_path[i]; i++)
    if (frame->file[i] == '/' && i >= self->top)
      rest = frame->file + i;
  /* A `main` in the root of all folders shares nothing but its own. */
  return rest == frame->file && strchr (rest + 1, '/') != NULL ? NULL : rest;
}

/* An inlined function has no crate in its name. But where the standard library's files have their
 * folders, a file without any is the crate's own. */
gboolean
moraine_project_has_crate (const MoraineProject *self, const MoraineFrame *frame)
{
  return (self->crate != NULL &&
          g_str_has_prefix (frame->function + (*frame->function == '<'), self->crate)) ||
         (strchr (frame->file, '/') == NULL &&
          g_hash_table_contains (self->inlinings, &frame->address));
}

const char *
moraine_project_find_class (const MoraineProject *self, const MoraineFrame *frame)
{
  g_autofree char *name = g_ascii_strdown (frame->file, (gssize) strcspn (frame->file, "."));

  return g_hash_table_lookup (self->classes, name);
}
