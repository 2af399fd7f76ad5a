// Linked shader programs, built from files.
#pragma once

#include <glad/gl.h>
#include <glm/glm.hpp>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "world/base/result.hpp"

namespace fellwalk {

struct ProgramFiles {
    std::filesystem::path vertex, fragment;
    std::vector<std::string> samplers;  // The uniform that reads each texture unit.
};

class Program {
public:
    // With each of `defines` defined. A line `#include "FILE"` is replaced by that file, once. An error names the file
    // and the line.
    static Result<Program> load(const ProgramFiles& files, const std::vector<std::string>& defines);

    Program(Program&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Program() { glDeleteProgram(id_); }

    void use() const { glUseProgram(id_); }

    // The program must be in use.
    void set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(location(uniform), value); }
    void set(const char* uniform, glm::vec2 value) const { glUniform2fv(location(uniform), 1, &value.x); }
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
    GLint location(const char* uniform) const { return glGetUniformLocation(id_, uniform); }

    GLuint id_;
};

// A branch saves nothing on a software renderer, so each combination of a shader's options is a program of its own.
class Variants {
public:
    // Bit n of a variant defines options[n].
    static Result<Variants> load(const ProgramFiles& files, const std::vector<std::string>& options = {},
                                 const std::vector<unsigned>& variants = {0});

    const Program& use(unsigned variant = 0) const {
        const Program& program = programs_.at(variant);
        program.use();
        return program;
    }

private:
    std::map<unsigned, Program> programs_;
};

}  // namespace fellwalk
