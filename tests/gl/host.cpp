#include "host.hpp"

#include <cstring>
#include <numeric>
#include <stdexcept>

namespace upsweep::test {
namespace {

constexpr std::uint32_t garbage = 0xDEADBEEF;

GLuint bind_new_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    return buffer;
}

Words guarded(Words words) {
    words.insert(words.begin(), garbage);
    words.push_back(garbage);
    return words;
}

Range upload_between_guards(const Words& words) {
    return {upload(guarded(words)).buffer, 4, words.size() * 4};
}

Words download_with_guards(const Range& range) {
    return download({range.buffer, 0, range.size + 8});
}

}  // namespace

std::vector<Api> gl_apis() {
    std::vector<Api> wanted = apis();
    std::erase(wanted, Api::vulkan);
    return wanted;
}

std::string api_name(const testing::TestParamInfo<Api>& info) {
    return to_string({.api = info.param});
}

HostContext::HostContext(Api api) {
    if (!host_context_create(&host_, api == Api::gles)) {
        throw std::runtime_error("no EGL device offers this API");
    }
}

HostTest::HostTest() {
    // glad keeps what an earlier context had, and ES has no glBufferStorage.
    glBufferStorage = nullptr;
    if (!host_load_gl(GetParam() == Api::gles)) {
        throw std::runtime_error("glad failed");
    }
    spy() = {};
}

gl::Device attach_spied(gl::AttachInfo info) {
    info.get_proc_address = spying_loader;
    return must(gl::attach(info));
}

Range upload(const Words& words) {
    const GLuint buffer = bind_new_buffer(GL_COPY_WRITE_BUFFER);
    const auto bytes = static_cast<GLsizeiptr>(words.size() * 4);
    if (glBufferStorage != nullptr) {
        glBufferStorage(GL_COPY_WRITE_BUFFER, bytes, words.data(), 0);
    } else {
        glBufferData(GL_COPY_WRITE_BUFFER, bytes, words.data(), GL_STATIC_COPY);
    }
    return gl::range(buffer, 0, bytes);
}

Words download(const Range& range) {
    const auto bytes = static_cast<GLsizeiptr>(range.size);
    const GLuint staging = bind_new_buffer(GL_COPY_WRITE_BUFFER);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes, nullptr, GL_STREAM_READ);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, static_cast<GLuint>(range.buffer));
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                        static_cast<GLintptr>(range.offset), 0, bytes);
    Words words(range.size / 4);
    std::memcpy(words.data(), glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes, GL_MAP_READ_BIT),
                range.size);
    glDeleteBuffers(1, &staging);
    return words;
}

Scan create_sum(const Device& device) {
    return must(Scan::create(device, {.algorithm = Algorithm::multi_pass}));
}

SumJob::SumJob(const Scan& scan, std::uint32_t count) : expected_(count) {
    std::iota(expected_.begin(), expected_.end(), 0x7FFF0000U);
    arguments_ = {.input = upload_between_guards(expected_),
                  .output = upload_between_guards(Words(count, garbage)),
                  .count = count,
                  .scratch = upload_between_guards(Words(scan.scratch_size(count) / 4, garbage))};
    std::partial_sum(expected_.begin(), expected_.end(), expected_.begin());
}

testing::AssertionResult SumJob::is_done() const {
    if (download_with_guards(arguments_.output) != guarded(expected_)) {
        return testing::AssertionFailure() << "the output or its guards are wrong";
    }
    const Words scratch = download_with_guards(arguments_.scratch);
    return testing::AssertionResult(scratch.front() == garbage && scratch.back() == garbage)
           << "the scratch guards hold " << scratch.front() << " and " << scratch.back();
}

}  // namespace upsweep::test
