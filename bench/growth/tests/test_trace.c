#include "bench/growth/trace.h"

#include "common/tests/testing.h"
#include "common/text.h"

/* The counts between spaces, or the message. */
static void assert_reads(const char *content, const char *column, const char *expected) {
    line_reader lines;
    problem why;
    trace read = {0};
    text_buffer counts = {0};
    assert_true(lines_open_memory(&lines, "t.csv", content, strlen(content), &why));
    const bool good = trace_read(&lines, column, &read, &why);
    for (size_t i = 0; i < read.frames.count; i++)
        text_format(&counts, "%s%u", i ? " " : "", (unsigned)read.frames.items[i].live);
    if (!good && strlen(why.message) > strlen(expected)) why.message[strlen(expected)] = '\0';
    assert_string_equal(good ? text_string(&counts) : why.message, expected);
    text_free(&counts);
    trace_free(&read);
    lines_close(&lines);
}

static void saved_forms_read_as_the_clean_one(void **state) {
    (void)state;
    static const char *const forms[] = {
        "5\n1200\n34000\n",
        "frame,live\n0,5\n1,1200\n2,34000",
        "0,5\n1,1200\n2,34000\n",
        "\ufeffFrame;Entities\r\n0;5\r\n1;1.200\r\n2;34.000\r\n",
        "frame\tLive entities\tfps\n0\t5\t60\n1\t1,200\t59.5\n2\t34,000\t31\n",
        "Live entities per frame,,\nExported,2026,\n,,\nframe,entityCount\n0,5\n1,1200\n2,34000\n",
        "frame,live,note\n0,5,\"a, b\"\n\n,,\n1,\"1,200\",\"two\nlines\"\n2,\"34,000\",\n",
        "live\n5\n1,200\n34,000\n",
        "5\n1,200\n34,000\n",
        "sep=;\nlive\n5\n1\u202f200\n34'000\n",
        "# captured\n 5 \n1200.0\n34e+03\n",
        "Capture 7\n0,5\n1,1200\n2,34000\n",
        "Live entities\nframe,objects\n0,5\n1,1200\n2,34000\n",
        "scene,entities spawned,alive\nmenu,5,5\ncave,1195,1200\ncave,32800,34000\n",
        "t;Anzahl\n0,000;5,00\n0,016;1.200,00\n0,033;34.000,00\n",
        "5.000E+00\n1.2E+03\n3.4e4\n",
        "5\t\n1200\t\n34000\t\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) assert_reads(forms[i], NULL, "5 1200 34000");
    assert_reads("1\n2\n3\n", NULL, "1 2 3");
    assert_reads("live\n\"12,34,567\"\n", NULL, "1234567");
}

static void the_user_can_name_the_column(void **state) {
    (void)state;
    const char *file = "frame,units,bullets\n0,7,30\n1,9,20\n";
    assert_reads(file, NULL, "t.csv:1: cannot tell which column");
    assert_reads(file, "Bullets", "30 20");
    assert_reads(file, "2", "7 9");
    assert_reads(file, "4", "t.csv:1: no column is '4'");
    assert_reads(file, "ships", "t.csv:1: no column is 'ships'");
}

static void doubts_and_mistakes_name_their_line(void **state) {
    (void)state;
    static const char *const refused[][2] = {
        {"", "t.csv:1: there are no rows"},
        {"frame,live\n", "t.csv:1: no rows follow"},
        {"live\n5\n\n-3\n", "t.csv:4: the count '-3' is negative"},
        {"-3\n5\n", "t.csv:1: the count '-3' is negative"},
        {"live\n2.5\n", "t.csv:2: the count '2.5' is not a whole number"},
        {"live\n5\n0.500\n", "t.csv:3: the count '0.500' is not a whole number"},
        {"live\nmany\n5\n", "t.csv:2: the count 'many' is not a number"},
        {"live\n#N/A\n5\n", "t.csv:2: the count '#N/A' is not a number"},

        {"5\nn/a\n6\n", "t.csv:2: the count 'n/a' is not a number"},
        {"frame,live\n0,5\n1,\n", "t.csv:3: the count '' is missing"},
        {"live\n99999999999999999999999\n", "t.csv:2: the count '99999999999999999999999' is over"},
        {"live\n1.200\n2.400\n", "t.csv:2: the count '1.200' is ambiguous"},
        {"live\n5\n1.200\n2400\n", "t.csv:3: the count '1.200' is ambiguous"},
        {"1,200\n2,400\n", "t.csv:1: cannot tell whether the comma"},
        {"frame,live\n0,5\n1,1,200\n", "t.csv:3: 3 cells where the table has 2"},
        {"frame,live\n0,5\nTotal,5\n", "t.csv:3: the row starts with 'Total'"},
        {"live,alive\n5,6\n", "t.csv:1: cannot tell which column"},
        {"live\n5\n\"6\n7\n", "t.csv:3: a quote is never closed"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) assert_reads(refused[i][0], NULL, refused[i][1]);
}

static void every_shape_reaches_its_peak_at_any_size(void **state) {
    (void)state;
    static const char *const shapes[] = {"ramp", "bursts", "waves", "churn", "levels"};
    static const unsigned sizes[][2] = {{1, 600}, {777, 40}, {100000, 41}, {10000000, 599}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            char *name = xformat("%s:%u:%u", shapes[s], sizes[i][0], sizes[i][1]);
            trace made;
            problem why;
            assert_true(trace_load(name, NULL, &made, &why));
            assert_int_equal(made.peak, sizes[i][0]);
            assert_int_equal(made.frames.count, sizes[i][1]);
            trace_free(&made);
            free(name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_forms_read_as_the_clean_one),
        cmocka_unit_test(the_user_can_name_the_column),
        cmocka_unit_test(doubts_and_mistakes_name_their_line),
        cmocka_unit_test(every_shape_reaches_its_peak_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
