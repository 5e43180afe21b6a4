#include "model/project.h"

#include <string.h>

#include "model/symbol.h"

static const char *const header_suffixes[] = { ".h",   ".hh",  ".hpp", ".hxx",
                                               ".ipp", ".inl", ".tcc", NULL };

struct _MoraineProject
{
  char *main_path;
  gsize top;              /* the length of the folder in it that holds the whole project */
  char *crate;            /* with its "::" */
  GHashTable *classes;    /* labels, by the name of the class in lower case */
  GHashTable *inlinings;  /* addresses at which Rust's standard library is named with its folders */
  GHashTable *namespaces; /* of the functions in files that are no headers */
  GHashTable *headers;    /* by the name of each that has no folder: a Header */
};

typedef struct
{
  char *namespace;     /* of one of its functions; or NULL */
  GHashTable *callers; /* the names of their files */
  gboolean is_foreign;
} Header;

static void
header_free (gpointer data)
{
  Header *header = data;

  g_free (header->namespace);
  g_hash_table_unref (header->callers);
  g_free (header);
}

MoraineProject *
moraine_project_new (void)
{
  MoraineProject *self = g_new0 (MoraineProject, 1);

  self->classes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->inlinings = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->namespaces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, header_free);
  return self;
}

void
moraine_project_free (MoraineProject *self)
{
  g_free (self->main_path);
  g_free (self->crate);
  g_hash_table_unref (self->classes);
  g_hash_table_unref (self->inlinings);
  g_hash_table_unref (self->namespaces);
  g_hash_table_unref (self->headers);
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

/* NULL unless the frame is in a header whose folder is not known. */
static Header *
get_header (MoraineProject *self, const MoraineFrame *frame)
{
  const char *suffix = strrchr (frame->file, '.');
  Header *header = g_hash_table_lookup (self->headers, frame->file);

  if (header != NULL || frame->in_library || strchr (frame->file, '/') != NULL || suffix == NULL ||
      !g_strv_contains (header_suffixes, suffix))
    return header;
  header = g_new0 (Header, 1);
  header->callers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (self->headers, g_strdup (frame->file), header);
  return header;
}

/* Namespaces are written in lower case, and classes mostly are not. */
static void
add_namespace (MoraineProject *self, const MoraineFrame *frame)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);
  char *end = strstr (name, "::");
  Header *header = get_header (self, frame);

  if (end == NULL || !g_ascii_islower (*name) || g_str_has_prefix (name, "std::"))
    return;
  *end = '\0';
  if (header == NULL)
    g_hash_table_add (self->namespaces, g_steal_pointer (&name));
  else if (header->namespace == NULL)
    header->namespace = g_steal_pointer (&name);
}

void
moraine_project_add_call (MoraineProject *self, const MoraineFrame *callee,
                          const MoraineFrame *caller)
{
  Header *header = get_header (self, callee);

  if (header != NULL && !g_str_equal (callee->file, caller->file))
    g_hash_table_add (header->callers, g_strdup (caller->file));
}

static gboolean
is_foreign (const MoraineProject *self, const Header *header)
{
  gboolean has_foreign_caller = FALSE;
  GHashTableIter iter;
  gpointer file;

  if (header->namespace != NULL)
    return !g_hash_table_contains (self->namespaces, header->namespace);
  for (g_hash_table_iter_init (&iter, header->callers);
       g_hash_table_iter_next (&iter, &file, NULL);)
    {
      const Header *caller = g_hash_table_lookup (self->headers, file);

      if (caller == NULL)
        return FALSE;
      has_foreign_caller |= caller->is_foreign;
    }
  return has_foreign_caller;
}

void
moraine_project_finish (MoraineProject *self)
{
  for (gboolean has_more = TRUE; has_more;)
    {
      GHashTableIter iter;
      Header *header;

      has_more = FALSE;
      for (g_hash_table_iter_init (&iter, self->headers);
           g_hash_table_iter_next (&iter, NULL, (gpointer *) &header);)
        if (!header->is_foreign && is_foreign (self, header))
          has_more = header->is_foreign = TRUE;
    }
}

gboolean
moraine_project_is_foreign_header (const MoraineProject *self, const MoraineFrame *frame)
{
  const Header *header = g_hash_table_lookup (self->headers, frame->file);

  return self->main_path == NULL && header != NULL && header->is_foreign;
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
  if (scope_end != NULL && !frame->in_library && *frame->file != '\0' &&
      strchr (frame->file, '/') == NULL)
    add_namespace (self, frame);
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
