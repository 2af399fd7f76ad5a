// A linked shader program, built from files.
#pragma once

#include <glad/gl.h>
#include <glm/mat4x4.hpp>

#include <filesystem>
#include <span>
#include <vector>

#include "world/base/result.hpp"

namespace fellwalk {

class Program {
public:
    // From STEM.vert and STEM.frag, with each of `defines` defined. A line `#include "FILE"` is replaced by that
    // file, once. An error names the file and the line.
    static Result<Program> load(const std::filesystem::path& stem, const std::vector<std::string>& defines = {});

    Program(Program&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Program() { glDeleteProgram(id_); }

    void use() const { glUseProgram(id_); }
    GLint location(const char* uniform) const { return glGetUniformLocation(id_, uniform); }

    // The program must be in use.
    void set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(location(uniform), value); }
    void set(const char* uniform, glm::vec3 value) const { glUniform3fv(location(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec4 value) const { glUniform4fv(location(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::mat4& value) const {
        glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* uniform, std::span<const glm::vec4> values) const {
        glUniform4fv(location(uniform), GLsizei(values.size()), &values[0].x);
    }

private:
    Program() : id_(glCreateProgram()) {}

    GLuint id_;
};

}  // namespace fellwalk
