#include "../stopping.hpp"

#include <walkbake/platform/process.hpp>

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

namespace walkbake::platform {
namespace {

bool is_prepared = false;

/// A handler may do next to nothing, so it passes its signal's number through this pipe to a thread.
std::array<int, 2> stop_pipe;

void pass_on(int signal) {
    const int saved = errno;
    [[maybe_unused]] const ssize_t ignored = write(stop_pipe[1], &signal, sizeof signal);
    errno = saved;
}

void* stop_when_asked(void*) {
    int signal = 0;
    while (read(stop_pipe[0], &signal, sizeof signal) < 0)
        if (errno != EINTR) return nullptr;
    remove_temporary_files();
    // The parent must see that the signal ended the process, or a shell would go on with its script.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    _exit(128 + signal);  // A container's first process outlives its own signals.
}

/// With a small stack, so that it starts under a tight cap on memory too.
bool start_stopping_thread() {
    constexpr std::size_t stack_size = 256 << 10;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    const bool has_started = pthread_create(&thread, &attributes, stop_when_asked, nullptr) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

}  // namespace

void prepare_process() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // A standard stream that is closed must not pass its number, and what is written to it, on to a file.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    is_prepared = true;
}

void watch_for_stop_requests() {
    if (!is_prepared || pipe(stop_pipe.data()) != 0 || !start_stopping_thread()) return;
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;  // As `nohup` leaves it.
        action.sa_handler = pass_on;
        action.sa_flags = SA_RESTART;
        sigaction(signal, &action, nullptr);
    }
}

std::vector<std::string> arguments(int count, char** words) {
    return {words + std::min(count, 1), words + count};
}

std::vector<std::string> paths_meant_by(const std::string& argument) {
    return {argument};
}

bool is_terminal(int descriptor) {
    return isatty(descriptor) != 0;
}

int processor_count() {
#ifdef CPU_COUNT
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

unsigned process_number() {
    return getpid();
}

std::string process_space() {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    std::array<char, 64> container{};  // Stays empty on systems that have none.
    [[maybe_unused]] const ssize_t ignored =
        readlink("/proc/self/ns/pid", container.data(), container.size() - 1);
    return std::string(host.data()) + container.data();
}

bool is_running(unsigned process) {
    return kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH;
}

}  // namespace walkbake::platform
