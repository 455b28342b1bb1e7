/* The part of the SCI and SCUMM drivers that lives inside ScummVM, loaded with LD_PRELOAD.
 *
 * It stands between ScummVM and SDL. Time passes only when ScummVM sleeps or reads
 * the clock, timers and the sound mixer run on the main thread as that time passes,
 * and input comes from a queue, so a run depends on nothing outside it.
 * Whenever the clock reaches a deadline, the game stops and requests are served.
 * launch.py compiles this file, and the Python modules hold all knowledge of ScummVM's layout.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The next definition of a function that this file replaces. */
#define REAL(name) \
    ({ static __typeof__(name) *next; next ? next : (next = dlsym(RTLD_NEXT, #name)); })

enum { WIDTH = 320, HEIGHT = 200, QUEUE = 4096, MAX_FILES = 256, STACK_WORDS = 24 };
enum { SLICE_US = 10000, OVERDUE_US = 100000, START_LIMIT_US = 30000000 };
enum { START_DATE = 725889600 }; /* 1993-01-01 12:00 */

/* --- The few SDL 2 types that are needed --- */

enum { KEY_DOWN = 0x300, KEY_UP, TEXT_INPUT = 0x303, MOTION = 0x400, BUTTON_DOWN, BUTTON_UP };

typedef union {
    uint32_t type;
    struct { uint32_t head[4], scancode, symbol; uint16_t modifiers; uint32_t character; } key;
    struct { uint32_t head[5]; int32_t x, y; } mouse;
    struct { uint32_t head[3]; char text[32]; } text;
    uint64_t whole[7];
} Event;

typedef struct {
    int rate;
    uint16_t format;
    uint8_t channels, silence;
    uint16_t samples, padding;
    uint32_t size;
    void (*mix)(void *, void *, int);
    void *context;
} AudioSpec;

typedef struct { int count; uint8_t *colours; } Palette;
typedef struct { uint32_t format; Palette *palette; } PixelFormat;
typedef struct { uint32_t flags; PixelFormat *format; int w, h, pitch; uint8_t *pixels; } Surface;

/* --- State --- */

/* process.py reads and writes this by offset. */
static struct {
    uint64_t now_us, read_cost_us, real_time, start_marker, sound_file, frames, width, height;
    uint8_t palette[4 * 256], pixels[WIDTH * HEIGHT];
    char scratch[4096];
} shared;

static int channel;
static uint64_t deadline_us = UINT64_MAX, next_slice_us = SLICE_US, detour_us, origin_us;
static int started, serving, in_slice, mixing;
static __thread int locks_held, is_main_thread;
static Surface *screen;
static AudioSpec audio;
static struct { uint32_t (*run)(uint32_t, void *); void *context; } timer;
static Event queue[QUEUE], last_key;
static unsigned queue_head, queue_tail;
static int pointer_x, pointer_y;

static void enqueue(Event event) {
    if (queue_tail - queue_head < QUEUE) queue[queue_tail++ % QUEUE] = event;
}

/* --- Requests --- */

enum { READ, WRITE, CALL, RUN, EVENT, OUTPUT, FORK, LEAVE };
enum { COPY_ENDED = -1 };

static void receive(void *data, size_t size) {
    for (char *at = data; size;) {
        ssize_t got = read(channel, at, size);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) _exit(1);
        at += got, size -= got;
    }
}

static void transmit(const void *data, size_t size) {
    for (const char *at = data; size;) {
        ssize_t sent = write(channel, at, size);
        if (sent < 0 && errno == EINTR) continue;
        if (sent <= 0) _exit(1);
        at += sent, size -= sent;
    }
}

static void reply(const void *data, int64_t size) {
    fflush(stdout);
    transmit(&size, sizeof size);
    if (size > 0) transmit(data, size);
}

/* Let a copy of the process serve until it leaves or dies. Returns true in the copy. */
static int hand_to_copy(void) {
    off_t positions[MAX_FILES]; /* the copy shares them, and reads game files */
    for (int file = 3; file < MAX_FILES; file++) positions[file] = lseek(file, 0, SEEK_CUR);
    fflush(NULL);
    pid_t copy = fork();
    if (copy == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        return 1;
    }
    while (copy > 0 && waitpid(copy, NULL, 0) < 0 && errno == EINTR) {}
    for (int file = 3; file < MAX_FILES; file++)
        if (positions[file] >= 0) lseek(file, positions[file], SEEK_SET);
    return 0;
}

/* Answer requests until one says to run. A request is nine words: its kind, then arguments. */
static void serve(void) {
    typedef uint64_t Word;
    serving = 1;
    for (;;) {
        Word kind, a[8];
        receive(&kind, sizeof kind);
        receive(a, sizeof a);
        detour_us = 0;
        switch (kind) {
        case READ:
            reply((void *)a[0], a[1]);
            continue;
        case WRITE:
            mprotect((void *)(a[0] & ~4095ul), a[1] + (a[0] & 4095), PROT_READ | PROT_WRITE | PROT_EXEC);
            receive((void *)a[0], a[1]);
            break;
        case CALL:
            a[0] = ((Word(*)(Word, Word, Word, Word, Word, Word, Word))a[0])(
                a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
            reply(a, sizeof a[0]);
            continue;
        case RUN:
            deadline_us = a[0];
            serving = 0;
            return;
        case EVENT:
            enqueue((Event){.whole = {a[0], a[1], a[2], a[3], a[4], a[5], a[6]}});
            break;
        case OUTPUT: {
            int file = open(shared.scratch, O_WRONLY | O_CREAT | O_APPEND, 0666);
            dup2(file, STDOUT_FILENO);
            close(file);
            break;
        }
        case FORK:
            reply(NULL, hand_to_copy() ? 0 : COPY_ENDED);
            continue;
        case LEAVE:
            _exit(0);
        }
        reply(NULL, 0);
    }
}

static void stop(void) {
    reply(&shared.now_us, sizeof shared.now_us);
    serve();
}

/* These two take the place of functions in ScummVM. */
static int print_for_console(void *console, int unused, const char *format, va_list arguments) {
    (void)console, (void)unused;
    return vprintf(format, arguments);
}

static int skip_dialog(void) {
    fputs("shim: skipped one of ScummVM's own dialogs\n", stderr);
    return 0;
}

static int first_image(struct dl_phdr_info *image, size_t size, void *base) {
    (void)size;
    *(uint64_t *)base = image->dlpi_addr;
    return 1;
}

static uint64_t real_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

__attribute__((constructor)) static void greet(void) {
    uint64_t addresses[] = {0, (uint64_t)&shared, (uint64_t)print_for_console, (uint64_t)skip_dialog};
    channel = atoi(getenv("ORACLE_CHANNEL"));
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    unsetenv("LD_PRELOAD");
    is_main_thread = 1;
    origin_us = real_us();
    dl_iterate_phdr(first_image, addresses);
    reply(addresses, sizeof addresses);
    serve();
}

/* --- Time --- */

static int may_interrupt(void) { return is_main_thread && !serving && !in_slice && !locks_held; }

/* Do what SDL's timer and sound threads would have done by now. */
static void run_slices(void) {
    static int16_t samples[2 * 96000 / (1000000 / SLICE_US)];
    in_slice = 1;
    for (; next_slice_us <= shared.now_us; next_slice_us += SLICE_US) {
        if (timer.run) timer.run(SLICE_US / 1000, timer.context);
        if (!mixing) continue;
        int size = audio.rate / (1000000 / SLICE_US) * audio.channels * sizeof *samples;
        audio.mix(audio.context, samples, size);
        if (shared.sound_file && write(shared.sound_file, samples, size) != size) _exit(1);
    }
    in_slice = 0;
}

static void catch_up(uint64_t grace_us) {
    if (!may_interrupt()) return;
    if (shared.real_time) shared.now_us = real_us() - origin_us;
    else run_slices();
    if (!started && shared.now_us > START_LIMIT_US) _exit(1); /* idling in the launcher */
    if (started && shared.now_us >= deadline_us + grace_us) stop();
}

static void read_clock(void **stack) {
    if (!is_main_thread || in_slice) return;
    if (serving) {
        detour_us += shared.read_cost_us;
        return;
    }
    for (int word = 0; !started && word < STACK_WORDS; word++) {
        if ((uint64_t)stack[word] == shared.start_marker) {
            started = 1;
            stop();
        }
    }
    if (!shared.real_time) shared.now_us += shared.read_cost_us;
    catch_up(OVERDUE_US); /* a script that only reads the clock must be stopped too */
}

uint32_t SDL_GetTicks(void) {
    read_clock(__builtin_frame_address(0));
    if (shared.real_time) return (real_us() - origin_us) / 1000;
    return (shared.now_us + (serving ? detour_us : 0)) / 1000;
}

time_t time(time_t *result) {
    if (shared.real_time) return REAL(time)(result);
    if (started && may_interrupt()) read_clock(NULL);
    time_t now = START_DATE + shared.now_us / 1000000;
    return result ? *result = now : now;
}

void SDL_Delay(uint32_t milliseconds) {
    if (shared.real_time || !is_main_thread) {
        REAL(SDL_Delay)(milliseconds);
        catch_up(0);
    } else if (serving) {
        detour_us += 1000ull * milliseconds; /* forgotten after the request */
    } else {
        while (milliseconds--) {
            shared.now_us += 1000;
            catch_up(0);
        }
    }
}

int SDL_LockMutex(void *mutex) {
    locks_held++;
    return REAL(SDL_LockMutex)(mutex);
}

int SDL_UnlockMutex(void *mutex) {
    locks_held--;
    return REAL(SDL_UnlockMutex)(mutex);
}

int SDL_AddTimer(uint32_t interval, uint32_t (*run)(uint32_t, void *), void *context) {
    if (shared.real_time) return REAL(SDL_AddTimer)(interval, run, context);
    timer.run = run, timer.context = context;
    return 1;
}

int SDL_RemoveTimer(int id) {
    timer.run = NULL;
    return shared.real_time ? REAL(SDL_RemoveTimer)(id) : 1;
}

/* --- Sound --- */

int SDL_OpenAudio(AudioSpec *wanted, AudioSpec *obtained) {
    if (shared.real_time) return REAL(SDL_OpenAudio)(wanted, obtained);
    audio = *wanted;
    if (obtained) *obtained = audio;
    return audio.rate <= 96000 && audio.channels <= 2 ? 0 : -1;
}

void SDL_PauseAudio(int paused) {
    if (shared.real_time) REAL(SDL_PauseAudio)(paused);
    else mixing = !paused;
}

/* --- Input --- */

int SDL_PollEvent(Event *event) {
    catch_up(0);
    if (serving || queue_head == queue_tail) return 0;
    *event = queue[queue_head++ % QUEUE];
    if (event->type == KEY_DOWN || event->type == KEY_UP) last_key = *event;
    else if (event->type == MOTION) pointer_x = event->mouse.x, pointer_y = event->mouse.y;
    else event->mouse.x = pointer_x, event->mouse.y = pointer_y;
    return 1;
}

/* ScummVM looks ahead for the character that a key press typed. */
int SDL_PeepEvents(Event *events, int count, int action, uint32_t first, uint32_t last) {
    (void)count, (void)action, (void)first, (void)last;
    if (last_key.type != KEY_DOWN || !last_key.key.character) return 0;
    memset(events, 0, sizeof *events);
    events->type = TEXT_INPUT;
    memcpy(events->text.text, &last_key.key.character, sizeof last_key.key.character);
    return 1;
}

int SDL_GetModState(void) { return last_key.key.modifiers; }

uint32_t SDL_GetMouseState(int *x, int *y) {
    if (x) *x = pointer_x;
    if (y) *y = pointer_y;
    return 0;
}

/* ScummVM moves the pointer only in a window that has it. */
uint32_t SDL_GetWindowFlags(void *window) {
    enum { INPUT_FOCUS = 0x200, MOUSE_FOCUS = 0x400 };
    return REAL(SDL_GetWindowFlags)(window) | INPUT_FOCUS | MOUSE_FOCUS;
}

void SDL_WarpMouseInWindow(void *window, int x, int y) {
    (void)window;
    enqueue((Event){.mouse = {{MOTION}, x, y}});
}

/* --- Picture --- */

/* ScummVM keeps the game's picture, without the cursor, in its one large 8-bit surface. */
Surface *SDL_CreateRGBSurface(uint32_t flags, int w, int h, int depth,
                              uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    Surface *made = REAL(SDL_CreateRGBSurface)(flags, w, h, depth, red, green, blue, alpha);
    if (depth == 8 && w >= WIDTH && h >= HEIGHT - 10) screen = made;
    return made;
}

void SDL_FreeSurface(Surface *surface) {
    if (surface == screen) screen = NULL;
    REAL(SDL_FreeSurface)(surface);
}

int SDL_UpdateTexture(void *texture, void *area, void *pixels, int pitch) {
    return shared.real_time ? REAL(SDL_UpdateTexture)(texture, area, pixels, pitch) : 0;
}

int SDL_RenderClear(void *renderer) { return shared.real_time ? REAL(SDL_RenderClear)(renderer) : 0; }

int SDL_RenderCopy(void *renderer, void *texture, void *from, void *to) {
    return shared.real_time ? REAL(SDL_RenderCopy)(renderer, texture, from, to) : 0;
}

void SDL_RenderPresent(void *renderer) {
    if (shared.real_time) REAL(SDL_RenderPresent)(renderer);
    if (!screen || !started) return;
    shared.frames++;
    shared.width = screen->w, shared.height = screen->h;
    if (screen->pitch != WIDTH || screen->h != HEIGHT) return;
    memcpy(shared.pixels, screen->pixels, sizeof shared.pixels);
    memcpy(shared.palette, screen->format->palette->colours, sizeof shared.palette);
}
