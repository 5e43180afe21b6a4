#include "analysis/owners/name.h"
#include "model/symbol.h"
#include "model/text.h"
#include "support.h"

static void
test_function_and_location_are_split (void)
{
  static const char *const cases[][3] = {
    { "0x10926B: open_session() (service.cpp:37)", "open_session()", "service.cpp:37" },
    { "0x........: main (peak.c:8)", "main", "peak.c:8" },
    { "0x0: ???", "???", "" },
    { "0x1: ??? (in /usr/lib/libz.so.1)", "???", "/usr/lib/libz.so.1" },
    { "0x1: (within /usr/lib/libz.so.1)", "???", "/usr/lib/libz.so.1" },
    { "0x1: (below main) (libc-start.c:226)", "(below main)", "libc-start.c:226" },
    { "0x1: (below main)", "(below main)", "" },
    { "0x1: f(int) (in /opt/My App (x86)/lib [old]/a.so)", "f(int)",
      "/opt/My App (x86)/lib [old]/a.so" },
    { "0x1: f(int) (my file (copy).cpp:3)", "f(int)", "my file (copy).cpp:3" },
    { "0x1: f(int) (a) b.cpp:3)", "f(int)", "a) b.cpp:3" },
    { "0x1: f(int) (/usr/lib/liba.so)", "f(int)", "/usr/lib/liba.so" },
    { "0x1: main::{lambda()#1}::operator()() const (m.cpp:4)",
      "main::{lambda()#1}::operator()() const", "m.cpp:4" },
    { "0x1: call<(lambda at f.cpp:5:2)> (f.h:9)", "call<(lambda at f.cpp:5:2)>", "f.h:9" },
    { "0x1: run (lambda at f.cpp:5:2)", "run (lambda at f.cpp:5:2)", "" },
    { "0x1: f(std::function<void (int)>)", "f(std::function<void (int)>)", "" },
    { "0x1: f(int) [clone .cold] (f.cpp:1)", "f(int) [clone .cold]", "f.cpp:1" },
    { "0x1: runtime.(*pageAlloc).sysInit (mem_linux.go:157)", "runtime.(*pageAlloc).sysInit",
      "mem_linux.go:157" },
    { "0x1: <T as Trait>::f (lib.rs:2)", "<T as Trait>::f", "lib.rs:2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (MoraineFrame) frame = { 0 };

      moraine_frame_parse (&frame, cases[i][0]);
      g_assert_cmpstr (frame.function, ==, cases[i][1]);
      g_assert_cmpstr (frame.location, ==, cases[i][2]);
    }
}

static void
test_names_are_qualified (void)
{
  static const char *const cases[][2] = {
    { "std::string make_row(std::vector<int>)", "make_row" },
    { "void ns::Pool<std::pair<int, long> >::grow<char>(int) const", "ns::Pool::grow" },
    { "std::ostream& std::operator<< <std::char_traits<char> >(std::ostream&, char const*)",
      "std::operator<<" },
    { "bool Key::operator<(Key const&) const", "Key::operator<" },
    { "operator new[](unsigned long)", "operator new[]" },
    { "(anonymous namespace)::load[abi:cxx11](int)", "(anonymous namespace)::load" },
    { "int (anonymous namespace)::f<1>()", "(anonymous namespace)::f" },
    { "run(int)::{lambda(int)#1}::operator()(int) const", "run::{lambda(int)#1}::operator()" },
    { "decltype ((a)>(b)) pick<(1>2)>(int)", "pick" },
    { "void (*handler<int>(int))(int)", "handler" },
    { "f(int) [clone .cold]", "f" },
    { "sysmalloc_mmap.constprop.0", "sysmalloc_mmap" },
    { "pthread_create@@GLIBC_2.2.5", "pthread_create" },
    { "runtime.(*mheap).alloc.func1", "runtime.(*mheap).alloc.func1" },
    { "<alloc::vec::Vec<T,A> as core::clone::Clone>::clone", "alloc::vec::Vec::clone" },
    { "<u64 as core::fmt::Display>::fmt", "core::fmt::Display::fmt" },
    { "alloc::slice::<impl [T]>::repeat", "alloc::slice::repeat" },
    { "mem.Allocator.alloc__anon_24048", "mem.Allocator.alloc" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = moraine_symbol_format (cases[i][0], MORAINE_SYMBOL_QUALIFIED);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static void
test_return_type_and_templates_go_first (void)
{
  const char *whole = "void ns::Pool<std::pair<int, long> >::grow(unsigned long, int)";
  g_autofree char *roomy = moraine_symbol_shorten (whole, 80);
  g_autofree char *tight = moraine_symbol_shorten (whole, 40);
  g_autofree char *tighter = moraine_symbol_shorten (whole, 20);

  g_assert_cmpstr (roomy, ==, whole);
  g_assert_cmpstr (tight, ==, "ns::Pool<…>::grow(unsigned long, int)");
  g_assert_cmpstr (tighter, ==, "ns::Pool<…>::grow(…)");
}

static void
test_what_the_compiler_adds_is_only_in_the_whole_name (void)
{
  const char *function = "load[abi:cxx11](int) [clone .cold]";
  g_autofree char *shown = moraine_name_display (function, 80);
  g_autofree char *whole = moraine_name_display (function, MORAINE_WHOLE_NAME);

  g_assert_cmpstr (shown, ==, "load(int)");
  g_assert_cmpstr (whole, ==, function);
}

static void
test_plumbing_is_told_from_owners (void)
{
  static const struct
  {
    const char *label;
    MoraineRole role;
  } cases[] = {
    { "0x1: allocate (new_allocator.h:137)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: allocate_block (allocator.h:680)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: T* blt::bump_allocator<2ul>::emplace<T>(int) (a.h:8)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: xmalloc(unsigned long) (a.cpp:2)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: ??? (in /lib/libc.so.6)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: alloc::raw_vec::finish_grow (mod.rs:555)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: _IO_file_doallocate (filedoalloc.c:101)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: void va_gc::reserve<T, va_gc>(vec<T>*&) (in /bin/cc1plus)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: _nl_load_locale_from_archive (loadarchive.c:243)", MORAINE_ROLE_ALLOCATOR },
    { "0x1: Solver::build(Sudoku&) (new_allocator.h:89)", MORAINE_ROLE_OWNER },
    { "0x1: main (stl_vector.h:89)", MORAINE_ROLE_OWNER },
    { "0x1: std::string make_row(std::vector<int>) (a.cpp:1)", MORAINE_ROLE_OWNER },
    { "0x1: Cache<my_allocator<int>::type>::put() (a.cpp:1)", MORAINE_ROLE_OWNER },
    { "0x1: arena_push (arena.c:10)", MORAINE_ROLE_OWNER },
    { "0x1: _dl_map_segments (dl-map-segments.h:101)", MORAINE_ROLE_SHARED_LIBRARIES },
    { "0x1: pthread_create@@GLIBC_2.2.5 (allocatestack.c:495)", MORAINE_ROLE_THREAD_STACKS },
  };
  g_autoptr (MoraineRules) rules = moraine_rules_new (&(MoraineRulesOptions){ 0 });
  g_autoptr (MoraineLayout) layout = moraine_layout_new ();
  MoraineRun run = { .has_pages = TRUE, .layout = layout };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (MoraineFrame) frame = { 0 };

      g_test_message ("%s", cases[i].label);
      moraine_frame_parse (&frame, cases[i].label);
      g_assert_cmpint (moraine_rules_judge (rules, &frame, &run, NULL), ==, cases[i].role);
    }
}

static void
test_control_and_invalid_bytes_are_replaced (void)
{
  g_autoptr (MoraineStrings) strings = moraine_strings_new ();
  guint32 id = moraine_strings_intern_len (strings, "a\033[1m\377\0\302\233é", 11);

  g_assert_cmpstr (moraine_strings_get (strings, id), ==, "a�[1m���é");
  g_assert_cmpuint (moraine_strings_intern (strings, "a�[1m���é"), ==, id);
}

static void
test_any_label_can_be_taken_apart (void)
{
  static const char *const pieces[] = { "(",      ")", "<",    ">",       "[",           "]",
                                        "{",      "}", " ",    "::",      "operator",    " as ",
                                        "0x1: ",  "é", "\377", ".part.1", "(lambda at ", ":3)",
                                        " (in /", "f", "&",    "@",       " const",      "->" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 20000; round++)
    {
      g_autoptr (GString) label = g_string_new (NULL);

      for (int n = g_rand_int_range (random, 0, 9); n > 0; n--)
        g_string_append (label, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      test_exercise_label (label->str, label->len);
    }
}

static void
test_scopes_are_skipped_whole (void)
{
  g_assert_cmpstr (moraine_symbol_skip_scope ("Pool<a::b>::Page::grow(c::d)"), ==,
                   "::Page::grow(c::d)");
  g_assert_cmpstr (moraine_symbol_skip_scope ("::Page::operator<(c::d)"), ==, "::operator<(c::d)");
  g_assert_null (moraine_symbol_skip_scope ("::operator<(c::d)"));
  g_assert_null (moraine_symbol_skip_scope ("grow(c::d) (a.c:1)"));
}

static void
test_an_entry_point_cannot_be_made_an_allocator (void)
{
  g_autoptr (MoraineRules) rules = moraine_rules_new (&(MoraineRulesOptions){ 0 });
  g_autofree char *pattern = moraine_rules_suggest_pattern (rules, "0x1: Pool::grow(int) (a.c:1)");

  g_assert_cmpstr (pattern, ==, "Pool::grow");
  g_assert_null (moraine_rules_suggest_pattern (rules, "0x1: main (a.c:1)"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/labels/function-and-location-are-split", test_function_and_location_are_split);
  g_test_add_func ("/labels/names-are-qualified", test_names_are_qualified);
  g_test_add_func ("/labels/return-type-and-templates-go-first",
                   test_return_type_and_templates_go_first);
  g_test_add_func ("/labels/what-the-compiler-adds-is-only-in-the-whole-name",
                   test_what_the_compiler_adds_is_only_in_the_whole_name);
  g_test_add_func ("/labels/plumbing-is-told-from-owners", test_plumbing_is_told_from_owners);
  g_test_add_func ("/labels/control-and-invalid-bytes-are-replaced",
                   test_control_and_invalid_bytes_are_replaced);
  g_test_add_func ("/labels/any-label-can-be-taken-apart", test_any_label_can_be_taken_apart);
  g_test_add_func ("/labels/scopes-are-skipped-whole", test_scopes_are_skipped_whole);
  g_test_add_func ("/labels/an-entry-point-cannot-be-made-an-allocator",
                   test_an_entry_point_cannot_be_made_an_allocator);
  return g_test_run ();
}
