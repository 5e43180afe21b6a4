#include "analysis/owners/frame-rules.h"

#include <gio/gio.h>
#include <string.h>

#include "analysis/owners/owner-names.h"
#include "analysis/owners/patterns.h"
#include "analysis/owners/rules-resource.h"
#include "analysis/owners/wrapper-names.h"
#include "model/symbol.h"

/* data/allocators.rules explains all but the user's three. */
typedef enum
{
  ALLOCATOR,
  INLINED,
  OWNER,
  RESERVED,
  NOT_RUST,
  START_UP,
  POOL,
  LIBRARIES,
  STACKS,
  ARENAS,
  VAGUE,
  ENTRY,
  STANDARD,
  STANDARD_INLINED,
  RUNTIME,
  WRAPPER,
  SYSTEM,
  LIBRARY,
  LINKED_LIBRARY,
  LINKED_RUNTIME,
  MAIN,
  LOOP,
  DISPATCH,
  INTERPRETER,
  KEPT,
  USERS_ALLOCATOR,
  USERS_LIBRARY,
  USERS_CODE,
  N_KINDS
} Kind;

typedef struct _MoraineRulePatterns
{
  MorainePatterns *of[N_KINDS];
  gboolean use_built_in;
  MoraineJudgements *judgements;
} Patterns;

static void
add_patterns (MorainePatterns *patterns, const char *const *texts)
{
  for (; texts != NULL && *texts != NULL; texts++)
    moraine_patterns_add (patterns, *texts);
}

static void
add_built_in_line (Patterns *patterns, const char *line)
{
  static const char *const keywords[USERS_ALLOCATOR] = {
    "allocator", "inlined", "owner",     "reserved",         "not-rust",
    "start-up",  "pool",    "libraries", "stacks",           "arenas",
    "vague",     "entry",   "standard",  "standard-inlined", "runtime",
    "wrapper",   "system",  "library",   "linked-library",   "linked-runtime",
    "main",      "loop",    "dispatch",  "interpreter",      "kept",
  };
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  for (Kind kind = 0; kind < G_N_ELEMENTS (keywords); kind++)
    if (g_str_equal (words[0], keywords[kind]))
      {
        add_patterns (patterns->of[kind], (const char *const *) words + 1);
        return;
      }
  g_critical ("Unknown kind of allocator rule: %s", line);
}

static void
clear_patterns (gpointer data)
{
  for (Kind kind = 0; kind < N_KINDS; kind++)
    moraine_patterns_free (((Patterns *) data)->of[kind]);
  moraine_judgements_free (((Patterns *) data)->judgements);
}

/* Takes @patterns. */
static MoraineRules *
rules_new (Patterns *patterns, MoraineCharging charging, MoraineGrouping grouping,
           MoraineMeasure measure)
{
  MoraineRules *self = g_atomic_rc_box_new (MoraineRules);

  *self = (MoraineRules){ charging, grouping, measure, patterns };
  return self;
}

MoraineRules *
moraine_rules_new (const MoraineRulesOptions *options)
{
  Patterns *patterns = g_atomic_rc_box_new0 (Patterns);
  g_autoptr (GBytes) text = g_resource_lookup_data (
      moraine_rules_get_resource (), "/org/moraine/Moraine/allocators.rules", 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (text, NULL), "\n", -1);

  patterns->use_built_in = !options->without_built_in;
  patterns->judgements = moraine_judgements_new ();
  for (Kind kind = 0; kind < N_KINDS; kind++)
    patterns->of[kind] = moraine_patterns_new ();
  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0' && **line != '#')
      add_built_in_line (patterns, *line);
  add_patterns (patterns->of[USERS_ALLOCATOR], options->allocators);
  add_patterns (patterns->of[USERS_LIBRARY], options->libraries);
  add_patterns (patterns->of[USERS_CODE], options->my_code);
  return rules_new (patterns, options->charging, options->grouping, options->measure);
}

MoraineRules *
moraine_rules_new_charging (const MoraineRules *rules, MoraineCharging charging)
{
  return rules_new (g_atomic_rc_box_acquire (rules->patterns), charging, rules->grouping,
                    rules->measure);
}

MoraineRules *
moraine_rules_new_measuring (const MoraineRules *rules, MoraineMeasure measure)
{
  return rules_new (g_atomic_rc_box_acquire (rules->patterns), rules->charging, rules->grouping,
                    measure);
}

MoraineRules *
moraine_rules_new_split (MoraineRules *rules, MoraineSplit split)
{
  MoraineRules *self = moraine_rules_new_charging (rules, rules->charging);

  self->unsplit = moraine_rules_ref (rules);
  self->split = split;
  return self;
}

static void
clear (gpointer data)
{
  MoraineRules *self = data;

  g_atomic_rc_box_release_full (self->patterns, clear_patterns);
  g_clear_pointer (&self->unsplit, moraine_rules_unref);
  moraine_split_clear (&self->split);
}

MORAINE_DEFINE_REFERENCES (MoraineRules, moraine_rules, clear)

gboolean
moraine_rules_are_alike (const MoraineRules *self, const MoraineRules *other)
{
  for (; self->unsplit != NULL && other->unsplit != NULL;
       self = self->unsplit, other = other->unsplit)
    if (self->split.kind != other->split.kind || !g_str_equal (self->split.name, other->split.name))
      return FALSE;
  return self == other;
}

guint
moraine_rules_count_splits (const MoraineRules *self)
{
  guint n = 0;

  for (; self->unsplit != NULL; self = self->unsplit)
    n++;
  return n;
}

const MoraineSplit *
moraine_rules_get_split (const MoraineRules *self, guint level)
{
  for (guint later = moraine_rules_count_splits (self) - 1; later > level; later--)
    self = self->unsplit;
  return &self->split;
}

/* A frame that is being judged. */
typedef struct
{
  const Patterns *patterns;
  const MoraineFrame *frame;
  const char *name;
  const MoraineLayout *layout;
  gboolean is_own; /* it lies in the user's project, so no list of names applies to it */
} Subject;

static gboolean
is (const Subject *subject, Kind kind)
{
  return moraine_patterns_match (subject->patterns->of[kind], subject->frame, subject->name);
}

/* Only for a bare name: older profiles put a user's own function at the line inlined into it. */
static gboolean
is_inlined (const Subject *subject, Kind kind)
{
  return !subject->is_own && !subject->frame->in_library &&
         moraine_symbol_is_bare (subject->frame->function) && is (subject, kind);
}

/* A folder of the system that holds the whole project says nothing; one inside the project does. */
static gboolean
is_own (const Subject *subject)
{
  const MoraineProject *project = moraine_layout_get_project (subject->layout);
  const char *path = moraine_project_find_path (project, subject->frame);
  g_autofree char *inside = path != NULL ? g_strconcat (".", path, NULL) : NULL;
  MoraineFrame moved = *subject->frame;

  moved.file = inside;
  if (path != NULL && moraine_patterns_match (subject->patterns->of[SYSTEM], &moved, subject->name))
    return FALSE;
  return is (subject, NOT_RUST) ||
         ((path != NULL || moraine_project_has_crate (project, subject->frame)) &&
          !is (subject, RESERVED));
}

static gboolean
is_allocator (const Subject *subject)
{
  return is_inlined (subject, INLINED) ||
         (is (subject, ALLOCATOR) &&
          (!subject->is_own || moraine_wrapper_judge (subject->name) != MORAINE_WRAPPER_NO));
}

static MoraineRole
find_role (const Subject *subject, const MoraineRun *run)
{
  gboolean pages = run->has_pages;

  if (is (subject, USERS_ALLOCATOR))
    return MORAINE_ROLE_ALLOCATOR;
  if (!subject->patterns->use_built_in || is (subject, OWNER))
    return MORAINE_ROLE_OWNER;
  if (pages && is (subject, ARENAS))
    return MORAINE_ROLE_THREAD_ARENAS;
  if (!subject->is_own && is (subject, START_UP))
    return MORAINE_ROLE_SHARED_LIBRARIES;
  if (is_allocator (subject))
    return MORAINE_ROLE_ALLOCATOR;
  if (subject->is_own)
    return MORAINE_ROLE_OWNER;
  if (pages && is (subject, LIBRARIES))
    return MORAINE_ROLE_SHARED_LIBRARIES;
  if (is (subject, POOL))
    return MORAINE_ROLE_RUNTIME_POOL;
  return pages && is (subject, STACKS) ? MORAINE_ROLE_THREAD_STACKS : MORAINE_ROLE_OWNER;
}

/* Without debug information, the frame that runs a closure is all that there is of it. */
static MoraineCode
find_standard_code (const Subject *subject)
{
  if (!is (subject, OWNER))
    return MORAINE_CODE_PLUMBING;
  return subject->frame->in_library && strstr (subject->frame->function, "lambda") != NULL
             ? MORAINE_CODE_MINE
             : MORAINE_CODE_RUNTIME;
}

/* RUNTIME, LIBRARY or MINE, by where the frame lies and by the names of well-known libraries. */
static MoraineCode
find_home (const Subject *subject)
{
  const MoraineFrame *frame = subject->frame;
  MoraineObject object = moraine_layout_find_object (subject->layout, frame);
  gboolean is_linked = object != MORAINE_OBJECT_PROGRAM;

  if (subject->is_own && !frame->in_library)
    return MORAINE_CODE_MINE;
  if (object == MORAINE_OBJECT_LIBC || is (subject, RUNTIME) ||
      (is_linked && !frame->in_library && is (subject, LINKED_RUNTIME)))
    return MORAINE_CODE_RUNTIME;
  if (!subject->is_own && is (subject, LIBRARY))
    return MORAINE_CODE_LIBRARY;
  if (frame->in_library)
    return is_linked && is (subject, SYSTEM) ? MORAINE_CODE_LIBRARY : MORAINE_CODE_MINE;
  if (is (subject, SYSTEM) && !is (subject, INLINED))
    return MORAINE_CODE_LIBRARY;
  /* Distributions take the folders out of their libraries' paths. */
  return is_linked && (is (subject, LINKED_LIBRARY) ||
                       (*frame->file == '.' &&
                        moraine_project_has_paths (moraine_layout_get_project (subject->layout))))
             ? MORAINE_CODE_LIBRARY
             : MORAINE_CODE_MINE;
}

/* A library's header is inlined into the program, and its helpers have no class in their names. */
static gboolean
is_in_file_of_library (const Subject *subject)
{
  const MoraineFrame *frame = subject->frame;
  const char *label =
      moraine_project_find_class (moraine_layout_get_project (subject->layout), frame);
  g_auto (MoraineFrame) method = { 0 };
  g_autofree char *name = NULL;

  if (label == NULL || subject->is_own ||
      (strstr (frame->file, ".h") == NULL &&
       moraine_layout_find_object (subject->layout, frame) == MORAINE_OBJECT_PROGRAM))
    return FALSE;
  moraine_frame_parse (&method, label);
  name = moraine_symbol_format (method.function, MORAINE_SYMBOL_QUALIFIED);
  return find_home (&(Subject){ subject->patterns, &method, name, subject->layout }) ==
         MORAINE_CODE_LIBRARY;
}

static MoraineCode
find_unnamed_code (const MoraineFrame *frame, MoraineCode home)
{
  if (*frame->file == '\0' || home == MORAINE_CODE_RUNTIME)
    return MORAINE_CODE_PLUMBING;
  if (home != MORAINE_CODE_MINE)
    return MORAINE_CODE_UNNAMED_LIBRARY;
  return frame->in_library ? MORAINE_CODE_UNNAMED_MINE : MORAINE_CODE_MINE;
}

static MoraineCode
find_named_code (const Subject *subject, MoraineCode home)
{
  MoraineWrapper wrapper = MORAINE_WRAPPER_NO;

  if (!subject->is_own && is (subject, LOOP))
    return MORAINE_CODE_EVENT_LOOP;
  if (home == MORAINE_CODE_LIBRARY && is (subject, DISPATCH))
    return MORAINE_CODE_DISPATCH;
  if (subject->patterns->use_built_in)
    wrapper = !subject->is_own && is (subject, WRAPPER) ? MORAINE_WRAPPER_YES
                                                        : moraine_wrapper_judge (subject->name);
  if (wrapper == MORAINE_WRAPPER_YES && home != MORAINE_CODE_RUNTIME)
    return MORAINE_CODE_WRAPPER;
  if (home != MORAINE_CODE_MINE)
    return home;
  if (is (subject, MAIN))
    return MORAINE_CODE_MAIN;
  if (wrapper == MORAINE_WRAPPER_MAYBE)
    return MORAINE_CODE_MAYBE_WRAPPER;
  if (!subject->frame->in_library || !is (subject, SYSTEM))
    return MORAINE_CODE_MINE;
  if (moraine_layout_has_extension (subject->layout))
    return MORAINE_CODE_EXTENDED;
  return is (subject, INTERPRETER) ? MORAINE_CODE_INTERPRETER : MORAINE_CODE_MINE;
}

static MoraineCode
find_code (const Subject *subject, MoraineRole role)
{
  gboolean has_name = moraine_frame_has_name (subject->frame);
  MoraineCode home;

  if (role == MORAINE_ROLE_ALLOCATOR && is (subject, USERS_ALLOCATOR))
    return MORAINE_CODE_PLUMBING;
  if (is (subject, USERS_CODE))
    return has_name ? MORAINE_CODE_MINE : find_unnamed_code (subject->frame, MORAINE_CODE_MINE);
  if (role == MORAINE_ROLE_ALLOCATOR)
    return MORAINE_CODE_PLUMBING;
  if (subject->patterns->use_built_in && !subject->is_own &&
      (is (subject, STANDARD) || is_inlined (subject, STANDARD_INLINED)))
    return find_standard_code (subject);
  if (role != MORAINE_ROLE_OWNER)
    return MORAINE_CODE_RUNTIME;
  if (is (subject, USERS_LIBRARY))
    return has_name ? MORAINE_CODE_DECLARED_LIBRARY : MORAINE_CODE_UNNAMED_LIBRARY;

  home = find_home (subject);
  if (home == MORAINE_CODE_MINE && is_in_file_of_library (subject))
    home = MORAINE_CODE_LIBRARY;
  return has_name ? find_named_code (subject, home) : find_unnamed_code (subject->frame, home);
}

MoraineRole
moraine_rules_judge (const MoraineRules *self, const MoraineFrame *frame, const MoraineRun *run,
                     MoraineCode *code)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);
  Subject subject = { self->patterns, frame, name, run->layout };
  MoraineRole role;

  subject.is_own = is_own (&subject);
  role = find_role (&subject, run);
  if (code != NULL)
    *code = find_code (&subject, role);
  return role;
}

MoraineJudgement
moraine_rules_judge_label (const MoraineRules *self, const char *label, const MoraineFrame *frame,
                           const MoraineRun *run, gboolean with_code)
{
  MoraineJudgements *known = run->layout != NULL ? self->patterns->judgements : NULL;
  MoraineJudgement judgement = { 0 };
  MoraineCode code = MORAINE_CODE_PLUMBING;
  MoraineRole role;

  if (known != NULL && moraine_judgements_find (known, run->layout, label, &judgement) &&
      (judgement.has_code || !with_code))
    return judgement;
  role = moraine_rules_judge (self, frame, run, with_code ? &code : NULL);
  judgement = (MoraineJudgement){ role, code, with_code };
  if (known != NULL)
    moraine_judgements_add (known, run->layout, label, judgement);
  return judgement;
}

static gboolean
is_of_kind (const MoraineRules *self, const MoraineFrame *frame, Kind kind)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);

  return moraine_patterns_match (self->patterns->of[kind], frame, name);
}

gboolean
moraine_rules_is_vague (const MoraineRules *self, const MoraineFrame *frame)
{
  gsize word = strcspn (frame->function, ":<(");

  if (!moraine_frame_has_symbol (frame))
    return TRUE;
  /* Most names are settled by their first scope, without being read to the end. */
  return frame->function[word] != ':' && moraine_symbol_is_bare (frame->function) &&
         is_of_kind (self, frame, VAGUE);
}

gboolean
moraine_rules_has_inlined_line (const MoraineRules *self, const MoraineFrame *frame)
{
  return is_of_kind (self, frame, SYSTEM) && is_of_kind (self, frame, STANDARD_INLINED) &&
         !moraine_symbol_is_bare (frame->function) && !is_of_kind (self, frame, STANDARD) &&
         !is_of_kind (self, frame, ALLOCATOR);
}

gboolean
moraine_rules_is_kept (const MoraineRules *self, const MoraineFrame *frame)
{
  return is_of_kind (self, frame, KEPT);
}

gboolean
moraine_rules_is_entry (const MoraineRules *self, const MoraineFrame *frame)
{
  return is_of_kind (self, frame, ENTRY);
}

char *
moraine_rules_suggest_pattern (const MoraineRules *self, const char *label)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *name = NULL;

  moraine_frame_parse (&frame, label);
  if (frame.below_threshold || moraine_name_is_group (label) ||
      moraine_rules_is_entry (self, &frame))
    return NULL;
  name = moraine_symbol_format (frame.function, MORAINE_SYMBOL_QUALIFIED);
  if (*frame.file == '\0' || !moraine_rules_is_vague (self, &frame))
    return g_steal_pointer (&name);
  return g_strconcat (name, "@", moraine_frame_short_file (&frame), NULL);
}

char *
moraine_rules_suggest_owner_pattern (const MoraineRules *self, const char *owner)
{
  if (self->grouping == MORAINE_GROUP_BY_FILE && !moraine_name_is_group (owner))
    return g_strconcat ("*@", owner, NULL);
  return moraine_rules_suggest_pattern (self, owner);
}
