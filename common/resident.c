#include "common/resident.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/limits.h"

static int open_about(pid_t process, const char *file, int flags) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", process, file);
    return open(path, flags | O_CLOEXEC);
}

static uint64_t bytes_after(const char *status, const char *label) {
    const char *line = strstr(status, label);
    return line ? strtoull(line + strlen(label), NULL, 10) * KIB : 0;
}

static uint64_t less(uint64_t bytes, uint64_t apart) {
    return bytes > apart ? bytes - apart : 0;
}

resident_bytes resident_of(pid_t process) {
    char status[8192] = "";
    const int file = open_about(process, "status", O_RDONLY);
    if (file < 0) return (resident_bytes){0};
    const ssize_t length = read(file, status, sizeof status - 1);
    close(file);
    if (length <= 0) return (resident_bytes){0};
    const uint64_t apart = bytes_after(status, "\nRssFile:") + bytes_after(status, "\nRssShmem:");
    return (resident_bytes){less(bytes_after(status, "\nVmRSS:"), apart),
                            less(bytes_after(status, "\nVmHWM:"), apart)};
}

void resident_forget_peak(pid_t process) {
    const int file = open_about(process, "clear_refs", O_WRONLY);
    if (file < 0) return;
    write_all(file, "5", 1);
    close(file);
}
