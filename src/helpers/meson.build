guard = executable(
  'moraine-guard',
  'guard.c',
  dependencies: core,
  install: true,
  install_dir: helper_dir,
)

# It lives in other people's programs, so it has no sanitizer and needs nothing but libc. It must be
# optimised: a wrapper that did not end in a jump would be a frame of every stack.
preload = shared_module(
  'moraine-preload',
  'preload/allocator.c',
  'preload/descriptors.c',
  'preload/loader.c',
  'preload/next.c',
  'preload/process.c',
  'preload/trace.c',
  c_args: ['-O2', '-fPIC', '-fno-sanitize=all', '-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS', '-U_TIME_BITS'],
  gnu_symbol_visibility: 'hidden',
  include_directories: includes,
  implicit_include_directories: false,
  install: true,
  install_dir: helper_dir,
  link_args: ['-fno-sanitize=all', '-shared', '-Wl,-z,now'],
)

helpers = [guard, preload]
