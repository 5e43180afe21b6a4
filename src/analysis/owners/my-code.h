/* Whether a frame is the user's own code, a library's or the runtime's. */
#pragma once

#include "analysis/owners/allocator-frames.h"

/* Whose code a frame is. From PLUMBING to MINE, each has a better claim to the bytes under My Code
 * than those before it. */
typedef enum
{
  MORAINE_CODE_PLUMBING, /* allocators, and the standard library of C++ or Rust */
  MORAINE_CODE_UNNAMED_LIBRARY,
  MORAINE_CODE_RUNTIME, /* libc and the loader */
  MORAINE_CODE_UNNAMED_MINE,
  MORAINE_CODE_WRAPPER,
  MORAINE_CODE_DECLARED_LIBRARY, /* by the user's word */
  MORAINE_CODE_LIBRARY,
  MORAINE_CODE_MAYBE_WRAPPER,
  MORAINE_CODE_EXTENDED, /* an installed program that may have run the user's extension */
  MORAINE_CODE_MINE,
  MORAINE_CODE_MAIN,
  MORAINE_CODE_INTERPRETER, /* an installed one, with no extension of the user's */
  MORAINE_CODE_EVENT_LOOP,
  MORAINE_CODE_DISPATCH, /* a library's way of calling back */
} MoraineCode;

/* Whether its source lies in the user's project, and not in a vendored folder there. */
gboolean moraine_my_code_is_in_project (const struct _MoraineJudgedFrame *subject);

MoraineCode moraine_my_code_judge (const struct _MoraineJudgedFrame *subject, MoraineRole role);

/* Whether the user could not edit it. */
static inline gboolean
moraine_code_is_foreign (MoraineCode code)
{
  return code <= MORAINE_CODE_RUNTIME || code == MORAINE_CODE_DECLARED_LIBRARY ||
         code == MORAINE_CODE_LIBRARY || code >= MORAINE_CODE_EVENT_LOOP;
}
