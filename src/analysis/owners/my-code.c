#include "analysis/owners/my-code.h"

#include <string.h>

#include "analysis/owners/rule-patterns.h"
#include "analysis/owners/wrapper.h"

/* A folder of the system that holds the whole project says nothing; one inside the project does. */
gboolean
moraine_my_code_is_in_project (const MoraineJudgedFrame *subject)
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

/* Without debug information, the frame that runs a closure is all that there is of it. */
static MoraineCode
find_standard_code (const MoraineJudgedFrame *subject)
{
  if (!is (subject, OWNER))
    return MORAINE_CODE_PLUMBING;
  return subject->frame->in_library && strstr (subject->frame->function, "lambda") != NULL
             ? MORAINE_CODE_MINE
             : MORAINE_CODE_RUNTIME;
}

/* RUNTIME, LIBRARY or MINE, by where the frame lies and by the names of well-known libraries. */
static MoraineCode
find_home (const MoraineJudgedFrame *subject)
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
is_in_file_of_library (const MoraineJudgedFrame *subject)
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
  return find_home (&(MoraineJudgedFrame){ subject->patterns, &method, name, subject->layout }) ==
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
find_named_code (const MoraineJudgedFrame *subject, MoraineCode home)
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

MoraineCode
moraine_my_code_judge (const MoraineJudgedFrame *subject, MoraineRole role)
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
  if (home == MORAINE_CODE_MINE &&
      (is_in_file_of_library (subject) ||
       moraine_project_is_foreign_header (moraine_layout_get_project (subject->layout),
                                          subject->frame)))
    home = MORAINE_CODE_LIBRARY;
  return has_name ? find_named_code (subject, home) : find_unnamed_code (subject->frame, home);
}
