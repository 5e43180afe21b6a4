core_sources += files(
  'advice.c',
  'budget.c',
  'comparison.c',
  'floor.c',
  'growth.c',
  'headline.c',
  'offer.c',
  'outcome.c',
)
