/* Compiled once, for each library that knows nothing of GTK. */
#include <gio/gio.h>
