#include "bench/trace/trace.h"

#include "common/tests/testing.h"
#include "common/text.h"

/* The counts between spaces, or the start of the message. `said` is part of what the reader says
 * about a file that it accepts. */
static void assert_reads_saying(const char *content, const char *column, const char *expected,
                                const char *said) {
    line_reader lines;
    problem why;
    trace read = {0};
    text_buffer counts = {0};
    assert_true(lines_open_memory(&lines, "t.csv", content, strlen(content), &why));
    const bool good = trace_read(&lines, column, &read, &why);
    for (size_t i = 0; i < read.frames.count; i++)
        text_format(&counts, "%s%u", i ? " " : "", (unsigned)read.frames.items[i].live);
    if (good ? strcmp(text_string(&counts), expected) != 0 : !starts_with(why.message, expected))
        fail_msg("%s\ngave: %s\nnot: %s", content, good ? text_string(&counts) : why.message,
                 expected);
    if (good) assert_contains(text_string(&read.reading), said);
    text_free(&counts);
    trace_free(&read);
    lines_close(&lines);
}

static void assert_reads(const char *content, const char *column, const char *expected) {
    assert_reads_saying(content, column, expected, "Read column ");
}

/* Each file, with what is said about it, holds the same three frames. */
static void assert_all_read(const char *const files[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_reads_saying(files[i][0], NULL, "50 1200 340", files[i][1]);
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
        "5;\n1200;\n34000;\n",
        "frame,,live\n0,,5\n1,,1200\n2,,34000\n",
        ",frame,live\n,0,5\n,1,1200\n,2,34000\n",
        "\"frame\";\"live\"\n\"0\";\"5\"\n\"1\";\"1200\"\n\"2\";\"34000\"\n",
        "\"frame\",\"live\",\"a;b\"\n0,5,\"c;d\"\n1,1200,\"e;f\"\n2,34000,\"g;h\"\n",
        "The \"cave\" level\nframe,live,note\n0,5,a 12\" ship\n1,1200\n2,34000\n",
        "```csv\nlive\n5\n1200\n34000\n```\n",
        "| frame | live |\n| --- | --- |\n| 0 | 5 |\n| 1 | 1200 |\n| 2 | 34000 |\n",
        "frame,fps,objects\n0,60,5\n1,59,1200\n2,31,34000\n",
        "fps,live\n60,5\n59,1200\n58,34000\n",
        "level,live\n1,5\n1,1200\n2,34000\n",
        "frame,name,live\n0,menu,5\n1,cave,1200\n2,peak,34000\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) assert_reads(forms[i], NULL, "5 1200 34000");
    assert_reads("1\n2\n3\n", NULL, "1 2 3");
    assert_reads("live\n\"12,34,567\"\n", NULL, "1234567");
}

static void rows_that_are_no_frames_are_left_out(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"frame,live\n0,50\n1,1200\n2,340\nTotal,1590\n", "Left out line 5 (a summary)."},
        {"frame,live\nGrand total:,1590\n0,50\n1,1200\n2,340\n", "line 2 (a summary)"},
        {"frame,live\n0,50\n1,1200\nSubtotal,1250\n2,340\nMean,530.0\n", "line 6 (a summary)"},
        {"frame,live\n0,50\n1,1200\n2,340\nGesamt,1590\n", "line 5 (a note)"},
        {"live\n50\n1,200\n340\nTotal,1590\n", "line 5 (a summary)"},
        {"50\n1200\n340\nTotal: 1590\n", "line 4 (a summary)"},
        {"scene,live\nmenu,50\ncave,1200\ncave,340\nTOTAL,1590\n", "line 5 (a summary)"},
        {"frame,live\n0,50\n1,1200\n2,340\n,1590\n", "line 5 (the sum of the counts)"},
        {"0,50\n1,1200\n2,340\n,1590\n", "line 4 (the sum of the counts)"},
        {"frame,live\n0,50\n1,1200\n2,340\nframe,live\n", "line 5 (the headings again)"},
        {"live\n50\nlive\n1200\n340\nlive\n", "line 3 (the headings again), line 6"},
        {"frame,live\n-,count\n0,50\n1,1200\n2,340\n", "line 2 (units)"},
        {"frame,live\n0,50\n1,1200\n2,340\nExported by the profiler\n", "line 5 (a note)"},
    };
    assert_all_read(files, COUNT_OF(files));
    assert_reads("100\n200\n300\n", NULL, "100 200 300");
    assert_reads("1\n1\n2\n4\n8\n", NULL, "1 1 2 4 8");
    assert_reads("frame,live\n0,30000000\n1,40000000\n,70000000\n", NULL, "30000000 40000000");
}

static void frames_are_played_oldest_first(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"frame,live\n2,340\n1,1200\n0,50\n", "from the last to the first, by column 1"},
        {"2,340\n1,1200\n0,50\n", "from the last"},
        {"2,340\n1,1200\n0,50\nframe,live\n", "from the last"},
        {",frame,live\n0,2,340\n1,1,1200\n2,0,50\n", "by column 2"},
        {"Zeit;live\n0,033;340\n0,016;1200\n0,000;50\n", "from the last"},
        {"time,live\n1.017,340\n1,1200\n0.983,50\n", "from the last"},
        {"elapsed ms,live\n\"1,017\",340\n\"1,000\",1200\n983,50\n", "from the last"},
        {"time,live\n12:00:01,340\n12:00:00,1200\n12:00:00,50\n", "from the last"},
        {"time,live\n01/02/2026 12:00:01.5,340\n01/02/2026 12:00:01.25,1200\n"
         "01/02/2026 12:00:01,50\n",
         "from the last"},
        {"timestamp,live\n2026-03-02T00:00:00Z,1200\n2026-03-02T00:00:01Z,340\n"
         "2026-03-01T23:59:59Z,50\n",
         "in the order of column 1"},
        {"frame,live\n1,1200\n2,340\n0,50\n", "in the order of column 1"},
        {"frame,live\n0,50\n10,1200\n20,340\n", "have gaps"},
        /* These clocks start again, rest, or are durations. */
        {"timestamp,live\n23:59:59,50\n00:00:00,1200\n00:00:01,340\n", "Read column 2"},
        {"seconds,live\n0,50\n0,1200\n1,340\n", "Read column 2"},
        {"ms,live\n16.6,50\n17.1,1200\n16.2,340\n", "Read column 2"},
        {"Frame,live\n16.6,50\n17.1,1200\n16.2,340\n", "Read column 2"},
        {"frame time,live\n18,50\n17,1200\n16,340\n", "Read column 2"},
    };
    assert_all_read(files, COUNT_OF(files));
}

static void types_are_added_up_and_counters_are_not(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"frame,archetype,count\n0,a,20\n0,b,30\n1,a,600\n1,b,600\n2,b,340\n",
         "Added up each frame's rows, one for each 'archetype'"},
        {"type,frame,live\na,0,20\na,1,600\nb,0,30\nb,1,600\nb,2,340\n", "Added up"},
        {"time,archetype id,live\n0.2,7,340\n0.1,7,600\n0.1,8,600\n0,7,20\n0,8,30\n", "Added up"},
        {"type,frame,live\na,0,50\ntotal,0,50\na,1,9\ntotal,1,1200\na,2,9\ntotal,2,340\n",
         "in the rows for 'total'"},
        {"frame,counter,value\n0,fps,59.5\n0,entities,50\n1,fps,60\n1,entities,1200\n"
         "2,entities,340\n2,fps,n/a\n",
         "column 3, headed 'value' on line 1, in the rows for 'entities'"},
        {"0,live,50\n0,draw calls,7\n1,live,1200\n1,draw calls,8\n2,live,340\n", "for 'live'"},
        {"name,src_line,ns_since_start,exec_time_ns,thread,value\nHeap,,5,,,1.5\nHeap,,25,,,2.5\n"
         "Entities,,10,,,50.000000\nEntities,,20,,,1200.000000\nEntities,,30,,,340.000000\n",
         "in the rows for 'Entities'"},
        {"name,ns_since_start,value\nUnits,10,50\nUnits,20,1200\nUnits,30,340\n", "for 'Units'"},
    };
    assert_all_read(files, COUNT_OF(files));
}

static void the_user_can_name_the_column(void **state) {
    (void)state;
    const char *file = "frame,units,bullets\n0,7,30\n1,9,20\n";
    assert_reads(file, NULL, "t.csv:1: cannot tell which column");
    assert_reads(file, "Bullets", "30 20");
    assert_reads(file, "2", "7 9");
    assert_reads(file, "4", "t.csv:1: no column is '4'");
    assert_reads(file, "ships", "t.csv:1: no column is 'ships'");

    file = "frame,counter,value\n0,units,7\n0,bullets,30\n1,units,9\n1,bullets,20\n";
    assert_reads(file, NULL, "t.csv:3: the rows count different things ('units', 'bullets')");
    assert_reads(file, "value", "t.csv:3: the rows count different things");
    assert_reads(file, "Bullets", "30 20");
    assert_reads(file, "ships", "t.csv:1: no column is 'ships'");
    assert_reads("frame,spawned\n0,7\n1,9\n", "spawned", "7 9");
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
        {"frame,live\n0,5\npaused,5\n1,6\n", "t.csv:3: the row starts with 'paused'"},
        {"frame,live\n0,5\n1,9\n,7\n", "t.csv:4: the row has no frame or time in column 1"},
        {"live\n5\n9\n7\n21\n", "t.csv:5: the count '21' is the sum"},
        {"live\n5\n9\n7\n21\n7\n", "t.csv:5: the count '21' is the sum"},
        {"live\n21\n5\n9\n7\n", "t.csv:2: the count '21' is the sum"},
        {"frame,live\n0,5\n1,9\n2,7\n3,21\n", "t.csv:5: the count '21' is the sum"},
        {"frame,live\n0,5\n0,5\n1,9\n1,8\n", "t.csv:3: frame '0' is also on line 2"},
        {"run,frame,live\n1,0,5\n1,1,9\n2,0,6\n", "t.csv:4: frame '0' is also on line 2"},
        {"frame,type,live\n0,a,5\n0,b,9\n0,a,6\n", "t.csv:4: frame '0' is also on line 2"},
        {"frame,component,count\n0,a,5\n0,b,9\n", "t.csv:3: the rows count different things"},
        {"frame,type,value\n0,a,5\n0,b,9\n", "t.csv:3: the rows count different things"},
        {"type,live\na,5\na,9\nb,6\nb,2\n", "t.csv:4: the rows count different things"},
        {"time,type,live\n0.1,a,5\n0.2,b,9\n", "t.csv:3: the rows count different things"},
        {"Bild,Art,Anzahl\n0,a,5\n0,b,9\n1,a,6\n1,b,2\n", "t.csv:3: the rows count different"},
        {"frame,type,live\n0,a,30000000\n0,b,30000000\n", "t.csv:3: the frame's rows add up to"},
        {"name,time,value\nDraw calls,0,5\n", "t.csv:2: the row counts 'Draw calls'"},
        {"time,live\n0.2,9\n0,7\n0.1,5\n", "t.csv:2: the counts are in order and the times"},
        {"frame\n0\n1\n2\n", "t.csv:1: cannot tell which column"},
        {"frame,entities spawned\n0,5\n1,9\n", "t.csv:1: cannot tell which column"},
        {"frame live\n1 200\n2 450\n", "t.csv:2: the count '1 200' is ambiguous: the space"},
        {"live,note\n5,\"big\" wave\n6,\n7,\"a, b\"\n8,\n", "t.csv:2: a quote is never closed"},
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
        cmocka_unit_test(rows_that_are_no_frames_are_left_out),
        cmocka_unit_test(frames_are_played_oldest_first),
        cmocka_unit_test(types_are_added_up_and_counters_are_not),
        cmocka_unit_test(the_user_can_name_the_column),
        cmocka_unit_test(doubts_and_mistakes_name_their_line),
        cmocka_unit_test(every_shape_reaches_its_peak_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
