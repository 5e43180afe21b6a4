#include "analysis/findings/unseen-heap.h"

#include <glib/gi18n.h>

#include "analysis/owners/call-path.h"

/* The runtimes of C and C++ take less than this for themselves. */
#define TINY_HEAP ((guint64) 128 * 1024)

/* Where Massif sees Python's objects, they are so many and so small that their overhead is more
 * than this. */
#define PYTHONS_OVERHEAD ((guint64) 128 * 1024)
#define PYTHONS_ALLOCATIONS 10000

static const char *
explain_program (MoraineProgramKind kind)
{
  if (kind == MORAINE_PROGRAM_GO)
    return _ ("This is a Go program, whose heap cannot be seen. Record with Massif’s "
              "--pages-as-heap to measure the memory that it maps.");
  if (kind == MORAINE_PROGRAM_STATIC)
    return _ ("This program is linked statically, so its heap cannot be seen. Link it dynamically, "
              "or record with Massif’s --pages-as-heap.");
  if (kind == MORAINE_PROGRAM_OWN_ALLOCATOR)
    return _ ("This program has its own allocator, such as jemalloc, whose heap cannot be seen. "
              "Build it with the system’s allocator, or record with Massif’s --pages-as-heap.");
  return NULL;
}

/* A program may name an allocator without using it for everything. */
const char *
moraine_unseen_heap_foresee (MoraineProgramKind kind)
{
  return kind != MORAINE_PROGRAM_OWN_ALLOCATOR ? explain_program (kind) : NULL;
}

const char *
moraine_unseen_heap_explain_python (const char *command)
{
  g_autofree char *program = moraine_run_get_program (command);

  if (!g_regex_match_simple ("^python[0-9.]*$", program, 0, 0))
    return NULL;
  return _ ("Python keeps its small objects where they cannot be seen. Record with "
            "PYTHONMALLOC=malloc in the environment.");
}

/* A relative path may start here, or where the profile lies. */
static MoraineProgramKind
examine_program (const MoraineProfile *profile)
{
  g_autofree char *word = g_strndup (profile->run.command, strcspn (profile->run.command, " \n"));
  g_autofree char *folder = g_path_get_dirname (profile->name);
  g_autofree char *beside = g_build_filename (folder, word, NULL);
  g_autofree char *found = g_find_program_in_path (word);

  return moraine_program_file_examine (found != NULL ? found : beside);
}

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  gboolean is_rust;
  gboolean has_users_bytes;
} Inspector;

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Inspector *self = (Inspector *) visitor;

  self->is_rust |= g_strstr_len (node->label, (gssize) node->length, "std::rt::lang_start") != NULL;
  moraine_call_path_enter (self->call_path, node);
  return TRUE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Inspector *self = (Inspector *) visitor;
  const MoraineClaim *claim = &self->call_path->steps[depth].claim;

  self->has_users_bytes |= rest > 0 && !moraine_code_is_foreign (claim->code);
}

/* Whether only Rust's start-up has called malloc. */
static gboolean
is_bare_rust (const MoraineProfile *profile, MoraineRules *rules)
{
  g_autoptr (MoraineRules) my_code = moraine_rules_new_charging (rules, MORAINE_CHARGE_MY_CODE);
  g_autoptr (MoraineCallPath) call_path =
      moraine_call_path_new (&(MoraineSiteOptions){ my_code, &profile->run }, NULL);
  Inspector inspector = { { enter, leave }, call_path };

  for (guint tree = 0; tree < profile->timeline->n_trees && !inspector.has_users_bytes; tree++)
    if (!moraine_profile_walk (profile, profile->timeline->trees[tree], &inspector.visitor, NULL,
                               NULL))
      return FALSE;
  return inspector.is_rust && !inspector.has_users_bytes;
}

const char *
moraine_unseen_heap_explain (MoraineProfile *measured, MoraineRules *rules, gboolean is_alone)
{
  g_autoptr (MoraineProfile) profile = moraine_profile_measure (measured, MORAINE_MEASURE_BYTES);
  MoraineLargestParts largest = moraine_timeline_measure_parts (profile->timeline);
  const char *cause = NULL;

  if (profile->run.ignores_heap)
    return _ ("With --heap=no, Massif writes no call tree. Leave that option out to see who owns "
              "the heap.");
  if (profile->run.has_pages || profile->timeline->is_part)
    return NULL;
  if (profile->run.has_counts
          ? moraine_profile_get_total (profile, MORAINE_MEASURE_ALLOCATIONS) < PYTHONS_ALLOCATIONS
          : largest.extra > 0 && largest.extra < PYTHONS_OVERHEAD)
    cause = moraine_unseen_heap_explain_python (profile->run.command);
  if (cause != NULL || largest.heap >= TINY_HEAP)
    return cause;

  if ((cause = explain_program (examine_program (profile))) != NULL)
    return cause;
  if (largest.heap == 0 && is_alone)
    return _ ("The recording saw no memory in use. Try Massif’s --pages-as-heap=yes if the program "
              "has its own allocator or is linked statically.");
  if (is_bare_rust (profile, rules))
    return _ ("The recording saw only the start-up of this Rust program. If it has a "
              "#[global_allocator], build it without, or record with Massif’s --pages-as-heap.");
  return NULL;
}
