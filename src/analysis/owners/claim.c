#include "analysis/owners/claim.h"

void
moraine_claim_any_code (MoraineClaim *self, MoraineSites *sites, guint32 label, guint depth)
{
  const MoraineSite *site = moraine_sites_get_judged (sites, label, FALSE);

  /* A library's frame without a symbol waits for its caller, which may be the loader. So do those
   * of macOS, for as long as they call each other. */
  if (self->code == MORAINE_CODE_UNNAMED_LIBRARY && site->role != MORAINE_ROLE_SHARED_LIBRARIES)
    self->is_final = !site->in_macos;
  else if (site->role == MORAINE_ROLE_OWNER &&
           (site->in_macos || (!site->has_symbol && site->in_shared_object)))
    *self = (MoraineClaim){ depth, label, MORAINE_CODE_UNNAMED_LIBRARY };
  else if (site->role != MORAINE_ROLE_ALLOCATOR)
    *self = (MoraineClaim){ depth, label, .is_final = TRUE };
  else if (site->has_symbol || self->depth == 0)
    *self = (MoraineClaim){ depth, label };
}

/* Whether the path can end here, because the frames beyond say less than the claim does. */
static gboolean
keeps_claim (MoraineCode claim, const MoraineSite *site)
{
  if (site->is_threshold_row || site->code == MORAINE_CODE_EVENT_LOOP)
    return claim != MORAINE_CODE_PLUMBING;
  if (site->code == MORAINE_CODE_MAIN)
    return claim >= MORAINE_CODE_LIBRARY;
  if (site->code == MORAINE_CODE_INTERPRETER)
    return claim >= MORAINE_CODE_LIBRARY || claim == MORAINE_CODE_UNNAMED_LIBRARY;
  return site->role >= MORAINE_ROLE_SHARED_LIBRARIES && claim >= MORAINE_CODE_WRAPPER;
}

static gboolean
is_better (MoraineSites *sites, const MoraineClaim *claim, const MoraineSite *site)
{
  MoraineCode code = site->code;

  if (claim->depth == 0)
    return TRUE;
  if (code == MORAINE_CODE_PLUMBING && claim->code == MORAINE_CODE_PLUMBING)
    return site->has_symbol;

  /* What a named allocator calls in its own object is its insides. */
  if (code == MORAINE_CODE_PLUMBING)
    return site->has_symbol && site->role == MORAINE_ROLE_ALLOCATOR && site->object != 0 &&
           (claim->code == MORAINE_CODE_UNNAMED_LIBRARY ||
            claim->code == MORAINE_CODE_UNNAMED_MINE) &&
           site->object == moraine_sites_get (sites, claim->label)->object;

  /* The runtime calls a library only to start a thread, and a library calls the user back. */
  if (claim->code == MORAINE_CODE_UNNAMED_LIBRARY && code == MORAINE_CODE_RUNTIME)
    return FALSE;
  if (claim->code == MORAINE_CODE_UNNAMED_MINE && moraine_code_is_foreign (code))
    return FALSE;

  /* The user's frame without a symbol says less than any name. */
  if (code == MORAINE_CODE_UNNAMED_MINE)
    return claim->code == MORAINE_CODE_PLUMBING;

  /* Of a library the nearest frame counts, and of wrappers the one that was called first. */
  return code > claim->code || (code == claim->code && (code == MORAINE_CODE_WRAPPER ||
                                                        code == MORAINE_CODE_MAYBE_WRAPPER));
}

/* What a library calls back is not that library's, even if it has no name. */
static void
pass_dispatch (MoraineClaim *self, guint32 label, guint depth)
{
  if (self->code == MORAINE_CODE_UNNAMED_LIBRARY)
    self->code = MORAINE_CODE_UNNAMED_MINE;
  else if (self->code == MORAINE_CODE_PLUMBING)
    *self = (MoraineClaim){ depth, label, MORAINE_CODE_LIBRARY };
}

void
moraine_claim_my_code (MoraineClaim *self, MoraineSites *sites, guint32 label, guint depth)
{
  const MoraineSite *site = moraine_sites_get_judged (sites, label, TRUE);
  gboolean ends_path = (site->code >= MORAINE_CODE_MINE && site->code != MORAINE_CODE_DISPATCH) ||
                       site->is_threshold_row || site->role >= MORAINE_ROLE_SHARED_LIBRARIES;

  if (keeps_claim (self->code, site))
    self->is_final = TRUE;
  else if (site->code == MORAINE_CODE_DISPATCH)
    pass_dispatch (self, label, depth);
  else if (ends_path || is_better (sites, self, site))
    *self = (MoraineClaim){ depth, label, site->code, ends_path };
}
