#include "analysis/findings/sight.h"

#include "analysis/findings/unseen-heap.h"

#define LAUNCHERS                                                                                  \
  "^((ba|da|a|z|k|c|tc|fi)?sh|.*\\.sh|env|timeout|time|nice|nohup|sudo|xargs|setsid|taskset|"      \
  "stdbuf|xvfb-run|make|ninja|ctest|meson|cargo|rustup|npm|npx)$"

#define OF_PATHS (MORAINE_BLIND_CUT_PATHS | MORAINE_BLIND_THRESHOLD)

/* The blind spots that do not spoil each kind of budget. */
static const MoraineBlindSpots harmless[] = {
  [MORAINE_BUDGET_OF_SIZE] = OF_PATHS,
  [MORAINE_BUDGET_OF_PATTERN] = 0,
  [MORAINE_BUDGET_OF_GROWTH] = OF_PATHS | MORAINE_BLIND_ABOUT_THE_END | MORAINE_BLIND_START_MISSING,
};

/* The recorder marks each process that it has missed. Of other files only the command tells. */
MoraineSight
moraine_sight_find (MoraineProfile *profile, MoraineRules *rules, gboolean is_alone)
{
  g_autofree char *program = moraine_run_get_program (profile->run.command);
  MoraineSight sight = { profile->run.blind_spots,
                         moraine_unseen_heap_explain (profile, rules,
                                                      is_alone && profile->run.blind_spots == 0) };

  if (!profile->run.was_recorded && g_regex_match_simple (LAUNCHERS, program, 0, 0))
    sight.spots |= MORAINE_BLIND_LAUNCHER;
  if (sight.allocator != NULL)
    sight.spots |= MORAINE_BLIND_ALLOCATOR;
  return sight;
}

const char *
moraine_sight_describe (MoraineSight sight, MoraineBlindSpots spot)
{
  return spot == MORAINE_BLIND_ALLOCATOR ? sight.allocator : moraine_blind_spots_describe (spot);
}

const char *
moraine_sight_find_doubt (MoraineSight sight, MoraineBudgetKind kind)
{
  MORAINE_BLIND_SPOTS_FOREACH (spot, sight.spots & ~harmless[kind])
    return moraine_sight_describe (sight, spot);
  return NULL;
}
