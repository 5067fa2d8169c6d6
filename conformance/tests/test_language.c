#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "common/limits.h"
#include "conformance/language/reader.h"
#include "conformance/language/writer.h"

/* A new string: the first case's steps as the writer gives them, or the reader's message. */
static char *read_back(const char *text) {
    line_reader source;
    problem why;
    case_array cases = {0};
    script steps = {0};
    text_buffer out = {0};
    assert_true(lines_open_memory(&source, "x.ecs", text, strlen(text), &why));
    if (!cases_read(&source, LIMIT_REPETITIONS, &cases, &why))
        text_append(&out, why.message);
    else
        assert_true(case_expand(cases.items, LIMIT_REPETITIONS, &steps, &why));
    for (size_t i = 0; i < steps.steps.count; i++) {
        write_step(&(writer){&out, &steps}, &steps.steps.items[i]);
        text_append(&out, "\n");
    }
    script_free(&steps);
    cases_free(&cases);
    lines_close(&source);
    return text_take(&out);
}

static void assert_reads_as(const char *body, const char *expected) {
    char *text = xformat("case x\n%s", body), *read = read_back(text);
    assert_string_equal(read, expected);
    free(read);
    free(text);
}

static void every_form_is_written_as_it_was_read(void **state) {
    (void)state;
    const char *body = "config growth=step capacity=17 step=33 buckets=20\n"
                       "define C0..C69 A\n"
                       "spawn p\n"
                       "spawn e A=-1 T (Likes,p) (Owes,p)=3 Link=p p (p,p)\n"
                       "spawn-many e0..e9 A=5.. Vec=255\n"
                       "spawn-many none\n"
                       "destroy-many e0..e3 p null\n"
                       "query A !B T|U V| +C -D (*,p) (Likes,*) (*,*) -> e4..e9=9..,0 e=1,2 _\n"
                       "get e Link -> p or absent\n"
                       "bytes -> keep m\n"
                       "bytes -> <= m\n"
                       "reserve 18446744073709551615 -> error overflow\n"
                       "reset shrink -> error\n"
                       "has e {A,B} -> true\n"
                       "ids e -> A (Likes,p)\n"
                       "targets e Likes -> none\n"
                       "rent -7\n"
                       "@-7: spawn x\n"
                       "@-7: add ~x (ChildOf,x)\n"
                       "iterate A do @-7: destroy it -> any\n"
                       "flush [1 -7] [] -> x\n"
                       "world w\n"
                       "t: begin read-only in w\n"
                       "t: spawn s {A,Single} A=1 -> error read-only\n"
                       "t: try-open-mut h e -> false\n"
                       "h: enable A=2\n"
                       "h: state A -> enabled\n"
                       "h: items List -> 3 1 2\n"
                       "t: commit -> ok or conflict\n"
                       "w: drop\n";
    assert_reads_as(body, body);
}

static void repeats_and_ranges_unroll(void **state) {
    (void)state;
    assert_reads_as(
        "repeat i 1..2\n repeat j $i..2 # $k\n  spawn e$i-$j C$(2 * (i+j) % 5)=$(-i)\n end\nend",
        "spawn e1-1 C4=-1\nspawn e1-2 C1=-1\nspawn e2-2 C3=-2\n");
    assert_reads_as("spawn-many e0..e4\nspawn x C1..C2=7 (Likes,e0..e4/3)\n",
                    "spawn-many e0..e4\nspawn x C1=7 C2=7 (Likes,e0) (Likes,e3)\n");
}

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    char *read =
        read_back("\xef\xbb\xbf# note\r\n\r\ncase\tx  \r\n\tspawn  a\tA=1 # why\r\nget a A\t->\t1");
    assert_string_equal(read, "spawn a A=1\nget a A -> 1\n");
    free(read);
}

static void errors_name_file_line_and_cause(void **state) {
    (void)state;
    static const char *const refused[][2] = {
        {"", "x.ecs:1: the case has no operation"},
        {"get a A", "x.ecs:2: no entity has been spawned as 'a'"},
        {"spawn a\n\nget a Z", "x.ecs:4: 'Z' is not a type"},
        {"spawn a\nget a T", "x.ecs:3: get needs an id that has data"},
        {"spawn a\nget a", "x.ecs:3: get needs an id"},
        {"spawn a\nget a A B", "x.ecs:3: unexpected 'B'"},
        {"spawn a\nget a A ->", "x.ecs:3: an answer must follow"},
        {"spawn a\nalive a -> yes", "x.ecs:3: the answer is true or false"},
        {"spawn a -> 1", "x.ecs:2: spawn cannot answer '1'"},
        {"spawn a -> error died", "x.ecs:2: 'died' is not the name of an error"},
        {"spawn a\nquery A -> a=1,2", "x.ecs:3: the operation hands out 1 value"},
        {"spawn A", "x.ecs:2: 'A' is no label"},
        {"spawn none", "x.ecs:2: 'none' is a keyword"},
        {"spawn a A", "x.ecs:2: A has data"},
        {"spawn a T=1", "x.ecs:2: a tag"},
        {"spawn a A=2147483648", "x.ecs:2: 2147483648 does not fit in A"},
        {"spawn a Vec=256", "x.ecs:2: 256 does not fit in Vec"},
        {"spawn a Likes", "x.ecs:2: Likes is a relation"},
        {"spawn a (Likes, a)", "x.ecs:2: '(Likes,' is not a pair"},
        {"spawn-many e3..e1", "x.ecs:2: a range must not end before"},
        {"spawn-many e08..e10", "x.ecs:2: a range has two names"},
        {"spawn true", "x.ecs:2: 'true' is a keyword"},
        {"spawn a -> error refused", "x.ecs:2: 'refused' is not the name of an error"},
        {"spawn a -> error absent", "x.ecs:2: 'absent' is not the name of an error"},
        {"destroy-many", "x.ecs:2: destroy-many needs labels"},
        {"define", "x.ecs:2: define needs a type"},
        {"world v\nv: world w", "x.ecs:3: world cannot have a view"},
        {"config step=40 capacity=20 step=50", "x.ecs:2: step is set twice"},
        {"given conflicts=last\ngiven conflicts=first", "x.ecs:3: conflicts is given twice"},
        {"given worlds=1 worlds=2", "x.ecs:2: worlds is given twice"},
        {"anomaly allowed", "x.ecs:2: a case has one anomaly"},
        {"anomaly G0\nanomaly allowed", "x.ecs:3: a case has one anomaly"},
        {"repeat i 0..1\ncount\nend count", "x.ecs:4: nothing can follow 'end'"},
        {"repeat i -4611686018427387904..4611686018427387903\nend",
         "x.ecs:2: the case passes the limit"},
        {"spawn-many e1..f3", "x.ecs:2: a range has two names"},
        {"commit", "x.ecs:2: commit needs a view"},
        {"t: begin\nt: drop\nt: count", "x.ecs:4: 't' is used after it was let go"},
        {"@1: count", "x.ecs:2: a buffer cannot record 'count'"},
        {"count\nconfig step=1", "x.ecs:3: config must come before"},
        {"count\nspec ENT-1", "x.ecs:3: 'spec' must come before"},
        {"given conflicts=second", "x.ecs:2: "},
        {"needs wings", "x.ecs:2: 'wings' is not a feature"},
        {"count\nend", "x.ecs:3: 'end' closes no repeat"},
        {"repeat i 0..1\ncount", "x.ecs:2: this repeat has no 'end'"},
        {"spawn e$i", "x.ecs:2: no repeat has the counter 'i'"},
        {"reserve $(1/0)", "x.ecs:2: a sum divides by zero"},
        {"reserve $(9223372036854775807+1)", "x.ecs:2: a sum does not fit"},
        {"repeat i 0..99999\nrepeat j 0..99999\ncount\nend\nend",
         "x.ecs:3: the case passes the limit"},
        {"spawn-many e0..e99999999999", "x.ecs:2: the case passes the limit"},
        {"repeat i 0..1024\nt$i: begin\nend", "x.ecs:3: the case passes the limit of 1024 open"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        char *text = xformat("case x\n%s\n", refused[i][0]), *read = read_back(text);
        if (!starts_with(read, refused[i][1])) fail_msg("'%s' gave '%s'", refused[i][0], read);
        free(read);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_is_written_as_it_was_read),
        cmocka_unit_test(repeats_and_ranges_unroll),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(errors_name_file_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
