/* What a sample of a profile's frames says about its code as a whole: where the program and libc
 * lie in memory, and which names are shared. It is worked out before the trees are read, so that
 * every tree gets the same answers. Once finished it never changes. */
#pragma once

#include "model/namesakes.h"
#include "model/project.h"
#include "model/references.h"

typedef enum
{
  MORAINE_OBJECT_UNKNOWN,
  MORAINE_OBJECT_PROGRAM,
  MORAINE_OBJECT_LIBC,
} MoraineObject;

typedef struct _MoraineLayout MoraineLayout;

MoraineLayout *moraine_layout_new (void);

/* Adds a label. With @is_caller, it calls the one that was added before. */
void moraine_layout_add (MoraineLayout *self, const char *label, gsize length, gboolean is_caller);
void moraine_layout_finish (MoraineLayout *self);

/* A frame with a line names no object, but its address lies near others that are known. */
MoraineObject moraine_layout_find_object (const MoraineLayout *self, const MoraineFrame *frame);

/* Whether the program has no lines, and is called by code that is not the system's, as an
 * interpreter is by an extension. */
gboolean moraine_layout_has_extension (const MoraineLayout *self);

/* The one function that is @function but for its parameters; or else @function itself. */
const char *moraine_layout_find_signature (const MoraineLayout *self, const char *function);

const MoraineProject *moraine_layout_get_project (const MoraineLayout *self);
const MoraineNamesakes *moraine_layout_get_namesakes (const MoraineLayout *self);

/* The frame's file, with no more folders than tell it from other files. It points into @frame. */
const char *moraine_layout_name_file (const MoraineLayout *self, const MoraineFrame *frame);

MORAINE_DECLARE_REFERENCES (MoraineLayout, moraine_layout)
