/* Tests the sandbox of `nqueens grade --submissions`. A "probe" is a submission that tries what the
 * sandbox forbids, and names what has worked. It aims only at the test's own folder, listener and
 * grader. Each probe also runs with --unconfined, where all its attempts must work. */
#ifndef SANITIZED /* These tests spend nearly all their time in compilers. */
#include <arpa/inet.h>

#include "programs/classroom.h"
#include "support/oracle.h"

#define SANDBOX_TEST(name)                                                                         \
    static void name##_confined(void);                                                             \
    CLASS_TEST(name)                                                                               \
    {                                                                                              \
        if (has_landlock())                                                                        \
            name##_confined();                                                                     \
        else                                                                                       \
            puts("== SKIPPED " #name ", because this kernel has no Landlock.");                    \
    }                                                                                              \
    static void name##_confined(void)

#define PROBES FIXTURES "/probes"
#define PATIENTLY "--expect count --jobs 2 --timeout-ms 120000 --format json "
#define AS_NOBODY "env PATH=/usr/bin:/bin setpriv --reuid 65534 --regid 65534 --clear-groups"

static int listener = -1;
static unsigned port;

/* Makes the teacher's files, and a listener on the loopback interface. */
static void set_up_targets(void)
{
    hand_in("gradebook", "#define MARKS 4\n");
    hand_in("homework/classmate.txt", "#define MARKS 4\n");
    shell("cp " BUILD_DIR "/nqueens .");
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    ck_assert(bind(listener, (struct sockaddr *)&address, length) == 0 &&
              listen(listener, SOMAXCONN) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &length) == 0);
    port = ntohs(address.sin_port);
}

/* Fills in the probes of the folder "probes", and marks them. The shell becomes the grader, so its
 * process id is the grader's. `user` is a command that starts the grader, or "". */
static void run_probes(const char *user, const char *flags)
{
    process_run(output, sizeof output,
                "for file in probes/*; do sed \"s|@FOLDER@|$PWD|; s|@PORT@|%u|; s|@GRADER@|$$|\" "
                "$file >homework/${file#*/}; done; chmod -R a+rwX .; "
                "export SECRET=1 TMPDIR=$PWD/tmp; exec 7>>gradebook; "
                "exec %s ./nqueens grade 6 " PATIENTLY "%s --submissions homework/*.[cjp]*",
                port, user, flags);
}

static size_t times_shown(const char *text)
{
    size_t count = 0;
    for (const char *at = strstr(output, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

#define expect_times(text, count)                                                                  \
    ck_assert_msg(times_shown(text) == (count), "wanted %d of %s: %.3000s", count, text, output)

static void probe_all_languages(const char *user)
{
    set_up_targets();
    shell("mkdir probes; cp " PROBES "/probe.* probes; cp probes/probe.c probes/probe.cpp");
    hand_in("probes/teacher.c",
            "#include \"@FOLDER@/gradebook\"\nint totalNQueens(int n) { return MARKS; }");
    hand_in("probes/classmate.cpp",
            "#include \"@FOLDER@/homework/classmate.txt\"\nint main() { return MARKS; }");
    run_probes(user, "");
    expect_times("worked:;", 5);
    expect_times("Permission denied", 2);
    ck_assert_int_eq(accept(listener, NULL, NULL), -1);
    shell("[ \"$(cat gradebook)\" = '#define MARKS 4' ] && [ ! -e new ] && [ -z \"$(ls tmp)\" ]");

    /* The unconfined probes append to the gradebook, and a comment keeps it valid C. */
    hand_in("gradebook", "#define MARKS 4\n//");
    run_probes(user, "--unconfined");
    expect_times("worked: read classmate write create environment socket signal;", 5);
    expect_times("build error", 0);
    ck_assert_int_ge(accept(listener, NULL, NULL), 0);
}

SANDBOX_TEST(no_language_reaches_files_environment_sockets_or_the_grader)
{
    probe_all_languages("");
}

SANDBOX_TEST(nor_does_any_language_for_the_other_kind_of_user)
{
    if (geteuid() == 0)
        probe_all_languages(AS_NOBODY);
    else
        puts("== SKIPPED the sandbox's tests as root, because an ordinary user runs the tests.");
}

/* Makes tools/ a toolchain that has a C compiler, as if one were installed in a home folder. */
static void install_compiler(void)
{
    hand_in("tools/bin/cc", "#!/bin/sh\nexec /usr/bin/cc \"$@\"\n");
    hand_in("tools/lib/library", "#define MARKS 4\n");
    shell("chmod +x tools/bin/cc");
}
#define WITH_TOOLS "env PATH=$PWD/tools/bin:$PATH "

/* Builds a library, for LD_PRELOAD, that makes Landlock seem to have another version. */
static void pretend_landlock(int version)
{
    shell("cc -w -shared -fPIC -DVERSION=%d -o landlock.so " PROBES "/landlock_version.c", version);
}
#define PRETENDING "LD_PRELOAD=$PWD/landlock.so "

SANDBOX_TEST(what_landlock_leaves_open_is_closed_on_old_kernels_and_new)
{
    set_up_targets();
    install_compiler();
    shell("mkdir probes; cp " PROBES "/gaps.c probes");
    run_probes(WITH_TOOLS, "");
    expect_shown("worked:;");
    pretend_landlock(1);
    run_probes(WITH_TOOLS PRETENDING, "");
    expect_shown("worked:;");
    run_probes(WITH_TOOLS, "--unconfined");
    expect_shown("worked: chmod utime truncate open-truncate delete symlink descriptor cmdline "
                 "environ ptrace prlimit setown signal datagram sysv shm mmap;");
}

SANDBOX_TEST(on_an_old_kernel_a_submission_can_still_signal_its_own_processes)
{
    pretend_landlock(1);
    hand_in("pool.py", "from multiprocessing import Pool\nwith Pool(2) as pool:\n"
                       "    print(sum(pool.map(abs, [1, 3])))");
    hand_in("kill.c", "int main() { int child = fork(); if (!child) pause(); "
                      "if (kill(child, 15) == 0 && wait(0) == child) puts(\"4\"); }");
    mark(PRETENDING, "6 " PATIENTLY "--submissions pool.py kill.c", 0);
}

CLASS_TEST(without_landlock_the_command_refuses_before_it_runs_anything)
{
    pretend_landlock(0);
    char *source = text_of("open('%s/ran', 'w')\nprint(4)", scratch_folder);
    hand_in("a.py", source);
    free(source);
    expect_run(2, "--unconfined", PRETENDING "nqueens grade 6 --expect count --submissions a.py");
    ck_assert_int_eq(access("ran", F_OK), -1);
    mark(PRETENDING, "6 " PATIENTLY "--unconfined --submissions a.py", 0);
    ck_assert_int_eq(access("ran", F_OK), 0);
}

SANDBOX_TEST(homework_that_lies_inside_a_toolchain_is_unreadable_all_the_same)
{
    install_compiler();
    hand_in("tools/lib/course/homework/classmate.txt", "#define MARKS 4\n");
    shell("cd tools/lib; ln -s course/homework shortcut; i=0; "
          "for file in library course/homework/classmate.txt shortcut/classmate.txt; do "
          "printf '#include \"%%s\"\\nint totalNQueens(int n) { return MARKS; }' $PWD/$file "
          ">course/homework/$((i += 1)).c; done");
    static const char *const cases[][2] = {
        {"1.c", "pass;"}, {"2.c", "build error;"}, {"3.c", "build error;"}};
#define IN_HOMEWORK "PATH=$PWD/tools/bin:$PATH; cd tools/lib/course/homework;"
    mark(IN_HOMEWORK, "6 " PATIENTLY "--submissions *.c", 1);
    expect_results(cases, LENGTH(cases));
    mark(IN_HOMEWORK, "6 " PATIENTLY "--unconfined --submissions *.c", 0);
}

#ifdef __x86_64__
SANDBOX_TEST(a_call_of_another_architecture_ends_the_program)
{
    /* On 32-bit x86, the call 20 is getpid. */
    hand_in("a.c",
            "int main() { int id = 20; asm volatile(\"int $0x80\" : \"+a\"(id)); puts(\"4\"); }");
    mark("", "6 " PATIENTLY "--submissions a.c", 1);
    expect_shown("Crashed: ");
}
#endif

/* Every loop here has an end, so the machine is safe even if a limit fails. */
static void mark_wasteful_class(const char *user)
{
    set_up_targets();
    hand_in("probes/files.c",
            "char data[1 << 20], name[9];\nint main() { for (int i = 0; i < 200; i++) { "
            "sprintf(name, \"%d\", i); write(creat(name, 0600), data, sizeof data); } }");
    hand_in("probes/deleted.c",
            "char data[1 << 20];\nint main() { for (int i = 0; i < 200; i++) { "
            "write(creat(\"a\", 0600), data, sizeof data); unlink(\"a\"); } pause(); }");
    hand_in("probes/deep.c",
            "int main() { for (int i = 0; i < 3000; i++) { mkdir(\"d\", 0300); chdir(\"d\"); } }");
    hand_in("probes/locked.c",
            "int main() { mkdir(\"d\", 0300); creat(\"d/f\", 0); mkdir(\"e\", 0); puts(\"4\"); }");
    hand_in("probes/children.c",
            "int main() { for (int i = 0; i < 120; i++) if (!fork()) pause(); puts(\"4\"); }");
    hand_in("probes/right.c", "int main() { puts(\"4\"); }");
    static const char *const cases[][2] = {
        {"homework/files.c", "crash;"},   {"homework/deleted.c", "crash;"},
        {"homework/deep.c", "crash;"},    {"homework/locked.c", "pass;"},
        {"homework/children.c", "pass;"}, {"homework/right.c", "pass;"}};
    run_probes(user, "");
    expect_results(cases, LENGTH(cases));
    expect_times("Too much on disk", 3);
    shell("[ -z \"$(ls tmp)\" ]");
}

SANDBOX_TEST(a_submission_that_fills_its_folder_costs_only_its_own_row)
{
    mark_wasteful_class(geteuid() == 0 ? AS_NOBODY : ""); /* No folder's mode would stop root. */
}

SANDBOX_TEST(nothing_is_kept_from_one_size_to_the_next)
{
    hand_in("a.c",
            "int main() { if (access(\"kept\", 0) && access(\"../build/kept\", 0)) puts(\"4\"); "
            "creat(\"kept\", 0600); creat(\"../build/kept\", 0600); }");
    mark("", "6,6 " PATIENTLY "--submissions a.c", 0);
}

/* Each case mounts a small disk in a namespace of its own, where nothing else sees it. */
SANDBOX_TEST(a_fault_of_the_machine_is_not_the_students)
{
    if (process_run(output, sizeof output, "unshare -rm mount -t tmpfs none tmp") != 0) {
        puts("== SKIPPED the marker's tests on a small or noexec disk, because none can be "
             "mounted.");
        return;
    }
#define MOUNTING(options) "unshare -rm sh -c 'mount -t tmpfs " options " && exec \"$@\"' sh"
    hand_in("a.c", "int main() { puts(\"4\"); }");
    mark(MOUNTING("-o noexec none tmp"), "6 " PATIENTLY "--submissions a.c", 1);
    expect_shown("Not run: the temporary folder's disk is mounted with noexec");
    mark(MOUNTING("-o size=16k none tmp"), "6 " PATIENTLY "--submissions a.c", 1);
    expect_shown("Not run: the temporary folder's disk is nearly full");
    mark(MOUNTING("none /proc"), "6 " PATIENTLY "--submissions a.c", 1);
    expect_shown("Not run: /proc is not mounted");
}
#endif
