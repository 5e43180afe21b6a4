core_sources += files(
  'advice.c',
  'comparison.c',
  'floor.c',
  'growth.c',
  'headline.c',
  'offer.c',
  'outcome.c',
  'pattern-size.c',
)
