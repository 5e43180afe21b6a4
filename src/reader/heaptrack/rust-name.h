/* heaptrack demangles only C++. This gives Rust's functions the names that they have in Massif. */
#pragma once

#include <glib.h>

/* NULL if @symbol is not Rust's, or would become too long. */
char *moraine_rust_name_demangle (const char *symbol);
