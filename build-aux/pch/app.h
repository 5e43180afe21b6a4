/* Compiled once, for the window. */
#include <adwaita.h>
