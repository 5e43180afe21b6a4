/* Reads demangled function names of C, C++, Rust, Go, Zig and Fortran. Any text is accepted. */
#pragma once

#include <glib.h>

/* For "void ns::Pool<std::string>::grow(int) const": */
typedef enum
{
  MORAINE_SYMBOL_QUALIFIED,      /* ns::Pool::grow */
  MORAINE_SYMBOL_WITH_TEMPLATES, /* ns::Pool<std::string>::grow */
  MORAINE_SYMBOL_SHORT,          /* ns::Pool<…>::grow(int) */
  MORAINE_SYMBOL_SHORTEST,       /* ns::Pool<…>::grow(…) */
} MoraineSymbolForm;

char *moraine_symbol_format (const char *function, MoraineSymbolForm form);

/* "grid::build" for gfortran's "__grid_MOD_build"; NULL for any other name. */
char *moraine_symbol_read_fortran (const char *function);

/* The fullest form of @function that has at most @room characters, or else the shortest. */
char *moraine_symbol_shorten (const char *function, guint room);

/* Where @function goes on after its outermost scope, at the "::"; or NULL if it has none. */
const char *moraine_symbol_skip_scope (const char *function);

/* Whether @function has neither a scope nor parameters, as inlined and C functions do. */
gboolean moraine_symbol_is_bare (const char *function);

/* @function without what changes from build to build: the compiler's clone suffixes and the
 * source positions of lambdas. */
char *moraine_symbol_identity (const char *function);
