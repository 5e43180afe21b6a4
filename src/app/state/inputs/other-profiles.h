/* Lists, off the main thread, the profiles that were opened together or are of one run or one
 * command. */
#pragma once

#include "analysis/listing.h"
#include "app/state/inputs/loader.h"

typedef struct
{
  MoraineListingRequest listing; /* with paths; or else */
  MoraineInput input;            /* which holds several profiles, has siblings, or is a recording */
  MoraineProfile *profile;       /* that was read from the input */
} MoraineOtherProfilesRequest;

/* @done gets a MoraineListing; or NULL, with no error if there are no others. */
MoraineJob *moraine_other_profiles_new_job (MoraineJobDoneFunc done, gpointer owner);

/* Takes references of its own to what @request refers to. */
void moraine_other_profiles_list (MoraineJob *job, const MoraineOtherProfilesRequest *request);

/* Which of the listed profiles @loader has; or MORAINE_NONE. @listing may be NULL. */
guint moraine_other_profiles_find (const MoraineListing *listing, const MoraineLoader *loader);

/* What to open one of them by. */
MoraineInput moraine_other_profiles_make_input (const MoraineListing *listing, guint index);
