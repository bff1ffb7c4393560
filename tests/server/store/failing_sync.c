/* Preloaded into a process. Each sync takes a letter from $SYNCS: "x" fails, and anything else works.
   The last letter stands for all later syncs. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int fd) {
    static size_t done;
    const char *plan = getenv("SYNCS");
    if (plan && plan[done + 1 < strlen(plan) ? done++ : done] == 'x') {
        errno = EIO;
        return -1;
    }
    return syscall(SYS_fsync, fd);
}

int fdatasync(int fd) { return fsync(fd); }
