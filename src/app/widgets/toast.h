/* A short message at the foot of a window. Each window has one widget whose text is replaced, as
 * libadwaita 1.2 crashes when one of its own toasts is dismissed while another is appearing. */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE (MoraineToast, moraine_toast, MORAINE, TOAST, GtkBox)

/* Gives @window its toast, in @overlay. */
void moraine_toast_attach (GtkWindow *window, GtkOverlay *overlay);

/* Shows plain text for a while. Does nothing once @window has been closed. */
void moraine_toast_show (GtkWindow *window, const char *text);

/* The same with an Undo button, which activates @action with @target. */
void moraine_toast_offer_undo (GtkWindow *window, const char *text, const char *action,
                               GVariant *target);
