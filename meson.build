project(
  'moraine',
  'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 0.64.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.moraine.Moraine'
datadir = get_option('prefix') / get_option('datadir')
helper_dir = get_option('libdir') / meson.project_name()

# The programs find their helpers from where they lie, so that a prefix can be moved.
prefix_from_bindir = '.'
foreach part : get_option('bindir').split('/')
  prefix_from_bindir = prefix_from_bindir / '..'
endforeach

config = configuration_data()
config.set_quoted('MORAINE_APP_ID', app_id)
config.set_quoted('MORAINE_VERSION', meson.project_version())
config.set_quoted('MORAINE_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('MORAINE_HELPER_DIR', prefix_from_bindir / helper_dir)
config.set_quoted('MORAINE_SCHEMA_DIR', datadir / 'glib-2.0' / 'schemas')
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

# With the API versions pinned, one source builds without a warning on old and new libraries.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Moraine"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat-security',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzzers')
  add_project_arguments('-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION', language: 'c')
endif

includes = include_directories('.', 'src')

subdir('data')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
