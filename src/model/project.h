/* What a sample of a profile's frames says about which sources belong together: where `main` lies,
 * and which class a file is named after. It is a part of the layout. */
#pragma once

#include "model/frame.h"

typedef struct _MoraineProject MoraineProject;

MoraineProject *moraine_project_new (void);
void moraine_project_free (MoraineProject *self);

/* @frame is @label, taken apart. */
void moraine_project_add (MoraineProject *self, const MoraineFrame *frame, const char *label);

/* Whether `main` has a whole path. */
gboolean moraine_project_has_paths (const MoraineProject *self);

/* If the frame's source lies in the project of `main`, the rest of its path after the folders that
 * the two share, from the slash on. Otherwise NULL. */
const char *moraine_project_find_path (const MoraineProject *self, const MoraineFrame *frame);

/* Whether the frame is of the Rust crate that is being built. */
gboolean moraine_project_has_crate (const MoraineProject *self, const MoraineFrame *frame);

/* The label of a method of the class that the frame's file is named after, as qimage.h is after
 * QImage: that with the highest address, which is a library's if any is. NULL if there is none. */
const char *moraine_project_find_class (const MoraineProject *self, const MoraineFrame *frame);

/* Notes that @callee was inlined into @caller. After the last frame, the project is finished. */
void moraine_project_add_call (MoraineProject *self, const MoraineFrame *callee,
                               const MoraineFrame *caller);
void moraine_project_finish (MoraineProject *self);

/* Without whole paths, a header is a library's if its functions have a namespace that none of the
 * program's source files has; or if they have none, and are inlined only into such headers. */
gboolean moraine_project_is_foreign_header (const MoraineProject *self, const MoraineFrame *frame);
