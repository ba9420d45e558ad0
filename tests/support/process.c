#include "support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/oracle.h"

process process_start(const char *command)
{
    int out[2], err[2];
    if (pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC))
        abort();
    /* MPI ranks are told to talk through shared memory alone. Open MPI 5 would otherwise look at
     * the machine's network interfaces, and mix its complaints about them into the output. */
    char *script =
        text_of("export PATH='" BUILD_DIR "':\"$PATH\" OMPI_MCA_btl=self,vader; %s", command);
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(out[1], STDOUT_FILENO);
        dup2(err[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", script, NULL);
        _exit(127);
    }
    if (pid < 0)
        abort();
    free(script);
    close(out[1]);
    close(err[1]);
    return (process){pid, fdopen(out[0], "r"), fdopen(err[0], "r")};
}

int process_wait(process *p)
{
    for (int c; (c = getc(p->err)) != EOF;)
        (void)putc(c, stderr);
    int status;
    waitpid(p->pid, &status, 0);
    if (p->out)
        (void)fclose(p->out);
    (void)fclose(p->err);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int process_run(char *output, size_t size, const char *format, ...)
{
    char command[4096] = "exec 2>&1; ";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(command + sizeof "exec 2>&1;", sizeof command - sizeof "exec 2>&1;", format,
                    arguments);
    va_end(arguments);
    process p = process_start(command);
    output[fread(output, 1, size - 1, p.out)] = '\0';
    while (getc(p.out) != EOF)
        continue;
    return process_wait(&p);
}

void pause_ms(unsigned ms)
{
    usleep(ms * 1000);
}
