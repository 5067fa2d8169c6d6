#include "common/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/numbers.h"

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static int is_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

bool folder_list(const char *path, string_array *names, problem *why) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_entry, alphasort);
    if (count < 0) return problem_set(why, "cannot read the folder %s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        array_push(names, xstrdup(entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool file_read(const char *path, size_t limit, text_buffer *content, problem *why) {
    FILE *file = fopen(path, "rbe");
    if (!file) return problem_set(why, "cannot read %s: %s", path, strerror(errno));

    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
                     (size_t)status.st_size > limit;
    char block[16384];
    for (size_t total = 0, got; !too_large && (got = fread(block, 1, sizeof block, file));) {
        too_large = (total += got) > limit;
        if (!too_large) text_append_bytes(content, block, got);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error) return problem_set(why, "cannot read %s: %s", path, strerror(error));
    if (too_large)
        return problem_set(why, "%s: larger than the limit of %s", path, format_size(limit).text);
    return true;
}

bool make_folders(const char *path, problem *why) {
    char *partial = xstrdup(path);
    bool made = true;
    for (size_t length = 1; made && length <= strlen(path); length++) {
        if (path[length] != '/' && path[length] != '\0') continue;
        partial[length] = '\0';
        int error = mkdir(partial, 0777) == 0 ? 0 : errno;
        if (error && !is_folder(partial))
            made = problem_set(why, "cannot make the folder %s: %s", partial,
                               error == EEXIST ? "a file has that name" : strerror(error));
        partial[length] = path[length];
    }
    free(partial);
    return made;
}

/* A device or a pipe cannot be replaced, and neither can the file behind an open descriptor. */
static bool is_written_in_place(const char *path) {
    struct stat status;
    if (strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/stderr") == 0) return true;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool write_in_place(const char *path, const void *bytes, size_t size, problem *why) {
    fflush(stdout);
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool written = descriptor >= 0 && write_all(descriptor, bytes, size);
    if (!written) problem_set(why, "cannot write %s: %s", path, strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return written;
}

/* A new file beside the one that it will replace. */
typedef struct draft {
    char *target, *path;
    int descriptor;
} draft;

static bool draft_open(draft *file, const char *path, problem *why) {
    *file = (draft){.target = realpath(path, NULL), .descriptor = -1};
    if (!file->target) file->target = xstrdup(path);
    if (is_folder(path) || ends_with(path, "/"))
        return problem_set(why, "cannot write %s: it names a folder", path);
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces ? access(path, W_OK) != 0 : errno != ENOENT)
        return problem_set(why, "cannot write %s: %s", path, strerror(errno));

    char *copy = xstrdup(file->target);
    const char *folder = dirname(copy);
    bool has_folder = make_folders(folder, why);
    for (unsigned attempt = 0; has_folder && file->descriptor < 0; attempt++) {
        free(file->path);
        file->path = xformat("%s/.ecsuite-%d-%u", folder, getpid(), attempt);
        file->descriptor = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->descriptor < 0 && errno != EEXIST) {
            problem_set(why, "cannot write %s: %s", path, strerror(errno));
            break;
        }
    }
    free(copy);
    if (file->descriptor < 0) return false;
    if (replaces) fchmod(file->descriptor, old.st_mode & 0777);
    return true;
}

static void draft_close(draft *file, bool renamed) {
    if (file->descriptor >= 0) {
        close(file->descriptor);
        if (!renamed) unlink(file->path);
    }
    free(file->path);
    free(file->target);
}

bool file_write(const char *path, const void *bytes, size_t size, problem *why) {
    if (is_written_in_place(path)) return write_in_place(path, bytes, size, why);

    /* Signals wait, so that none leaves the draft behind. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    void (*on_size_limit)(int) = signal(SIGXFSZ, SIG_IGN);

    draft file;
    bool written = draft_open(&file, path, why);
    if (written && (!write_all(file.descriptor, bytes, size) || fsync(file.descriptor) != 0 ||
                    rename(file.path, file.target) != 0))
        written = problem_set(why, "cannot write %s: %s", path, strerror(errno));
    draft_close(&file, written);

    signal(SIGXFSZ, SIG_IGN); /* discards one that is pending */
    signal(SIGXFSZ, on_size_limit);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return written;
}

void file_write_or_exit(const char *path, const void *bytes, size_t size) {
    problem why;
    if (!file_write(path, bytes, size, &why)) fatal_broken("%s", why.message);
}

void require_writable_file(const char *path) {
    if (is_written_in_place(path)) {
        if (access(path, W_OK) != 0) fatal_input("cannot write %s: %s", path, strerror(errno));
        return;
    }
    draft file;
    problem why;
    bool writable = draft_open(&file, path, &why);
    draft_close(&file, false);
    if (!writable) fatal_input("%s", why.message);
}

void require_writable_folder(const char *path) {
    problem why;
    if (!make_folders(path, &why)) fatal_input("%s", why.message);
    if (access(path, W_OK | X_OK) != 0)
        fatal_input("cannot write in %s: %s", path, strerror(errno));
}
