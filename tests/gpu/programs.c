/* These tests run the programs with --device. Two devices of PoCL, an OpenCL driver for CPUs, stand
 * in for GPUs, and a preloaded library injects their faults. */
#include "programs/fixture.h"

static char output[1 << 16];

#define FAULT(kind)                                                                                \
    "export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=" BUILD_DIR             \
    "/tests/libfaulty-opencl.so FAULT=" kind ";"
#define TWO_DEVICES "POCL_DEVICES='pthread pthread' "
#define TOTAL_16 "\"count\":14772512,\"unique\":1846955"

TEST(devices_and_threads_share_a_count_and_other_problems_stay_on_the_cpu)
{
    expect_run(0, "gpu:1 ", TWO_DEVICES "nqueens count --device list");
    expect_run(0, "{\"n\":9,\"complete\":true,\"count\":352,\"unique\":46}\n",
               "nqueens count 9 --device GPU:0");
    expect_run(0, TOTAL_16 "}", TWO_DEVICES "nqueens-count 16 --device gpu:0,1 --threads 1");
    expect_run(0, "\"count\":2760,\"device\":\"cpu\"}",
               "nqueens-count 13 --queens 0:0 --device gpu:0");
    expect_run(0, "\"method\":\"halves\"", "nqueens-count 12 --part 0/2 --device gpu:0");
    ck_assert(strstr(output, "stays on the CPU") && !strstr(output, "\"gpu\""));
}

TEST(a_device_and_the_cpu_verify_each_other)
{
    expect_run(
        0, "\"confirmed\":6}",
        "cd $(mktemp -d); nqueens-count 15 --part 0-2/6 --device gpu:0 >g; nqueens-count 15 --part "
        "3-5/6 >c;"
        "nqueens-count --verify g >>c; nqueens-count --device gpu:0 --verify c --sample 6 >>g;"
        "grep -c '\"gpu\"' g; nqueens-count --merge g c; rm -r $PWD");
    ck_assert_msg(strstr(output, "\n9\n"), "%s", output);
}

TEST(a_device_that_cannot_be_had_is_refused_with_the_cause)
{
    expect_run(1, "no OpenCL driver", "OCL_ICD_VENDORS=/nowhere nqueens-count 12 --device gpu");
    expect_run(1, "no OpenCL driver",
               "OCL_ICD_VENDORS=/nowhere NQUEENS_DEVICE=gpu nqueens --port 0");
    expect_run(1, "no gpu:63", "nqueens-count 12 --device gpu:0,63");
    expect_run(1, "too little free memory", FAULT("memory") "nqueens-count 12 --device gpu:0");
    expect_run(1, "of n = 9, where the CPU counts",
               FAULT("flip") "nqueens-count 12 --device gpu:0");
    expect_run(1, "of n = 28, where", FAULT("forget") "nqueens-count 12 --device gpu:0");
    expect_run(1, "of n = 28, where", FAULT("gpu,forget") "nqueens-count 12 --device gpu:0");
    expect_run(1, "with work left", FAULT("cut") "nqueens-count 12 --device gpu:0");
    expect_run(2, "--device must be", "nqueens-count 12 --device gpu:");
    expect_run(2, "--threads must be", "nqueens-count 12 --threads 0");
}

TEST(a_device_that_cannot_be_used_is_skipped_with_its_error_code)
{
    expect_run(0, "\"count\":14200,",
               FAULT("compile") TWO_DEVICES "nqueens-count 12 --device gpu:0,1");
    ck_assert_msg(strstr(output, "gpu:0 cannot be used") && strstr(output, "error -11"), "%s",
                  output);
}

/* The trial runs groups of 256 threads, and this count runs groups of 32. */
TEST(a_device_with_a_gpus_type_and_local_memory_counts_rightly)
{
    expect_run(0, "\"count\":365596,", FAULT("gpu") "nqueens-count 14 --device gpu");
}

/* The error is a multiple of 8, so the number of unique boards would still be whole. */
TEST(a_device_that_passes_the_trial_and_then_miscounts_is_caught_and_adds_nothing)
{
    expect_run(1, "where the CPU counts", FAULT("miscount=1") "nqueens-count 12 --device gpu:0");
    ck_assert_msg(!strstr(output, "\"complete\":true"), "%s", output);
    expect_run(1, "\"counted\":0,", FAULT("miscount=3") "nqueens-count 18 --device gpu:0");
    ck_assert_msg(strstr(output, "in doubt"), "%s", output);

    server s = server_start_with(FAULT("miscount=1"), "--device gpu:0 --workers 1");
    client c = client_open(s.port);
    expect_ok(&c, get(&c, "/count?n=17" LONG));
    ck_assert_str_eq(member(&c, "count"), "95815104");
    ck_assert(server_metric(&s, "gpus") == 0);
    client_close(&c);
    ck_assert_int_eq(server_stop(&s), 0);
}

/* This runs commands in a new folder, and exits as the last of them does. */
#define IN_SCRATCH(commands) "cd $(mktemp -d); (" commands "); s=$?; rm -r $PWD; exit $s"
#define MPIRUN "mpirun --allow-run-as-root --oversubscribe "

TEST(a_miscount_takes_the_devices_work_out_of_the_checkpoint)
{
    expect_run(0, "\"counted\":0,",
               IN_SCRATCH(FAULT("miscount=3") "nqueens-count 18 --device gpu:0 --checkpoint c "
                                              "--checkpoint-ms 1;"
                                              "! grep gpu c"));
    expect_run(
        1, "remove c, and count from the start",
        IN_SCRATCH("(" FAULT("launch=3") "nqueens-count 17 --device gpu:0 --checkpoint c);" FAULT(
            "miscount=1") "nqueens-count 17 --device gpu:0 --threads 1 "
                          "--checkpoint c"));
    ck_assert_msg(!strstr(output, "\"complete\":true"), "%s", output);
}

TEST(a_miscount_names_the_recorded_parts_and_a_command_that_verifies_them)
{
    expect_run(0, "3 of the 3 parts that were counted again agree",
               IN_SCRATCH("c() { nqueens-count 15 --record r --part \"$@\" >/dev/null; };"
                          "c 0-1/8 --device gpu:0; c 2/8; c 3/8 --device gpu:0;"
                          "(" FAULT("miscount=1") "c 4-7/8 --device gpu:0 2>said; echo status $?);"
                                                  "cat said; grep ' | ' said | sh"));
    ck_assert_msg(strstr(output, "status 1") && strstr(output, "in doubt: 0-1/8 3/8\n"), "%s",
                  output);
}

#ifdef WITH_MPI
/* Rank 0 counts on the CPU, and the commands are run for rank 1 alone. */
#define WITH_RANK_1(commands, count)                                                               \
    MPIRUN "-np 2 sh -c 'if [ $OMPI_COMM_WORLD_RANK = 0 ]; then exec nqueens-count " count         \
           "; fi;" commands "exec nqueens-count " count " --device gpu:0'"
#define OWN_VIEW "export CUDA_VISIBLE_DEVICES=1;"

/* Rank 0 could finish a short count before the device is ready. So this count is a long one, which
 * is stopped as soon as its checkpoint names the device. */
TEST(a_rank_takes_a_device_that_only_it_sees)
{
    expect_run(0, "\"gpu\"",
               IN_SCRATCH("%s & while kill -0 $! && ! grep -qs gpu c; do sleep 0.1; done;"
                          "kill $!; wait; cat c"),
               WITH_RANK_1(OWN_VIEW, "21 --checkpoint c --checkpoint-ms 100"));
    expect_run(0, "\"count\":14772512,", WITH_RANK_1("", "16 --part 0/1"));
    ck_assert_msg(!strstr(output, "\"gpu\""), "%s", output);
}

/* The count must last until the device's second batch. At n = 18 the CPU could finish first. */
TEST(a_rank_that_miscounts_leaves_none_of_its_work_in_the_total)
{
    expect_run(0, "\"count\":4968057848,",
               WITH_RANK_1(OWN_VIEW FAULT("miscount=2"), "19 --part 0/1"));
    ck_assert_msg(strstr(output, "has failed") && !strstr(output, "\"gpu\""), "%s", output);
}

TEST(ranks_whose_devices_cannot_be_used_count_on_the_cpu)
{
    expect_run(0, TOTAL_16,
               FAULT("compile") TWO_DEVICES MPIRUN "-np 2 nqueens-count 16 --device gpu:0,1");
    ck_assert_msg(strstr(output, "gpu:0 cannot") && strstr(output, "gpu:1 cannot"), "%s", output);
}
#endif

TEST(no_driver_is_loaded_unless_a_device_is_asked_for)
{
    expect_run(1, "0", "LD_DEBUG=files nqueens count 16 2>&1 | grep -c OpenCL");
    expect_run(0, "", "LD_DEBUG=files nqueens count 8 --device gpu:0 2>&1 | grep -q OpenCL");
}

TEST(a_device_that_fails_loses_nothing_and_adds_nothing)
{
    expect_run(0, TOTAL_16, FAULT("launch=1") "nqueens-count 16 --device gpu:0 --threads 1");
    expect_run(0, TOTAL_16, FAULT("launch=5") TWO_DEVICES "nqueens-count 16 --device gpu:0,1");
    ck_assert_msg(strstr(output, "has failed"), "%s", output);
    expect_run(0, TOTAL_16,
               "cd $(mktemp -d); (" FAULT(
                   "launch=4") "nqueens-count 16 --device gpu:0 --checkpoint c; echo status $?);"
                               "nqueens-count 16 --checkpoint c; rm -r $PWD");
    ck_assert_msg(strstr(output, "\"complete\":false") && strstr(output, "status 1") &&
                      !strstr(output, "\"counted\":0,"),
                  "%s", output);
#ifdef WITH_MPI
    expect_run(0, TOTAL_16,
               FAULT("launch=3") TWO_DEVICES MPIRUN "-np 3 nqueens-count 16 --device gpu:0,1");
#endif
}

/* This count's first task with any boards would take this device a quarter of an hour. */
TEST(a_deadline_ends_a_task_under_way)
{
    expect_run(3, "\"complete\":false", "nqueens-count 30 --device gpu:0 --timeout-ms 1");
}

TEST(the_service_counts_on_a_device_and_its_cursors_go_on_anywhere)
{
    server with = server_start("--device gpu:0 --workers 1"), without = server_start("");
    client a = client_open(with.port), b = client_open(without.port);
    expect_ok(&a, get(&a, "/count?n=17" LONG));
    ck_assert(strcmp(member(&a, "count"), "95815104") == 0 &&
              strcmp(header(&a, "Solve-Device"), "gpu") == 0);
    ck_assert_str_eq(header(&a, "Cache-Control"), "no-store");
    ck_assert(server_metric(&with, "gpus") == 1 && server_metric(&with, "gpu_seconds_total") > 0);
    expect_ok(&a, get(&a, "/count?n=14&queens=0:0" LONG));
    ck_assert_str_eq(header(&a, "Solve-Device"), "cpu");
    for (int n = 22; n <= 23; n++) {
        expect_ok(&a, get(&a, "/count?n=%d&timeout_ms=50", n));
        expect_ok(&b, get(&b, "/count?n=%d&timeout_ms=1&cursor=%s", n, member(&a, "cursor")));
    }
    expect_ok(&a, get(&a, "/count?n=30&timeout_ms=200"));
    expect_ok(&a, get(&a, "/count?n=24&method=colours&timeout_ms=200"));
    expect_error(&b, get(&b, "/count?n=24&cursor=%s", member(&a, "cursor")), 400, "invalid_cursor");
    client_close(&a);
    client_close(&b);
    ck_assert(server_stop(&with) == 0 && server_stop(&without) == 0);
}

TEST(the_service_outlives_its_device)
{
    server s = server_start_with(FAULT("launch=1"), "--device gpu:0 --workers 1");
    client c = client_open(s.port);
    expect_error(&c, get(&c, "/count?n=24&method=colours" LONG), 503, "overloaded");
    ck_assert(*member(&c, "cursor") && server_metric(&s, "gpus") == 0);
    expect_ok(&c, get(&c, "/count?n=17" LONG));
    ck_assert_str_eq(member(&c, "count"), "95815104");
    client_close(&c);
    ck_assert_int_eq(server_stop(&s), 0);
}
