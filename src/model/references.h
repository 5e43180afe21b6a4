/* References to what never changes and is shared between threads. It is allocated with
 * g_atomic_rc_box_new0(). PREFIX_ref() and PREFIX_unref() both accept NULL. */
#pragma once

#include <glib.h>

/* clang-format off */
#define MORAINE_DECLARE_REFERENCES(Type, prefix) \
  Type *prefix##_ref (Type *self); /* NOLINT(bugprone-macro-parentheses): it is a type */ \
  void prefix##_unref (Type *self); /* NOLINT(bugprone-macro-parentheses) */ \
  G_DEFINE_AUTOPTR_CLEANUP_FUNC (Type, prefix##_unref)

#define MORAINE_DEFINE_REFERENCES(Type, prefix, clear) \
  Type *prefix##_ref (Type *self) /* NOLINT(bugprone-macro-parentheses) */ \
  { return self != NULL ? g_atomic_rc_box_acquire (self) : NULL; } \
  void prefix##_unref (Type *self) /* NOLINT(bugprone-macro-parentheses) */ \
  { if (self != NULL) g_atomic_rc_box_release_full (self, clear); }
/* clang-format on */
