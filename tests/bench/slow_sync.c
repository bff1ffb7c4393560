/* Preloaded into the server. While the file $SLOW_SYNCS exists, each sync takes DELAY_MS longer,
   and adds a byte to that file so that it can be counted. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void dawdle(void) {
    int tally = open(getenv("SLOW_SYNCS"), O_WRONLY | O_APPEND);
    if (tally < 0) return;
    if (write(tally, ".", 1) == 1) usleep(DELAY_MS * 1000);
    close(tally);
}

int fsync(int fd) { dawdle(); return syscall(SYS_fsync, fd); }
int fdatasync(int fd) { dawdle(); return syscall(SYS_fdatasync, fd); }
