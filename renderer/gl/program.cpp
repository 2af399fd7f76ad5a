#include "renderer/gl/program.hpp"

#include <algorithm>
#include <regex>
#include <sstream>

#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_shader_bytes = 1 << 20;

// GLSL knows files only by number: a file's number is its place in `files`.
struct Source {
    std::string text;
    std::vector<std::filesystem::path> files;
};

Result<> append_file(Source& source, const std::filesystem::path& file) {
    if (std::ranges::count(source.files, file) > 0) return {};
    const size_t number = source.files.size();
    source.files.push_back(file);
    const Result<Bytes> bytes = read_file(file, max_shader_bytes);
    if (!bytes) return fail(bytes);

    std::istringstream lines(std::string(bytes->begin(), bytes->end()));
    source.text += fmt::format("#line 1 {}\n", number);
    int line_number = 1;
    for (std::string line; std::getline(lines, line); ++line_number) {
        if (line.starts_with("#include \"")) {
            const size_t from = line.find('"') + 1;
            const Result<> included =
                append_file(source, file.parent_path() / line.substr(from, line.rfind('"') - from));
            if (!included) return included.error().within(fmt::format("{}:{}", file.string(), line_number));
        } else if (!line.starts_with("#version") && !line.starts_with("#extension GL_GOOGLE_include")) {
            source.text += line + "\n";  // Those two are there for editors and glslangValidator.
        }
        // After every directive, since one that is inside a skipped #ifdef does nothing.
        if (line.starts_with('#')) source.text += fmt::format("#line {} {}\n", line_number + 1, number);
    }
    return {};
}

std::string first_log_line(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::array<char, 1024> log{};
    get_log(object, GLsizei(log.size()), nullptr, log.data());
    const std::string text = log.data();
    return text.substr(0, text.find('\n'));
}

// Drivers write the place as "0:12" or "0(12)".
std::string with_file_name(const std::string& message, const Source& source) {
    std::smatch place;
    const bool found = std::regex_search(message, place, std::regex(R"((\d{1,3})[:(](\d+)\)?(\(\d+\))? ?:? ?)"));
    const size_t number = found ? std::stoul(place[1]) : 0;
    if (!found || number >= source.files.size()) return source.files[0].string() + ": " + message;
    return fmt::format("{}:{}: {}", source.files[number].string(), place.str(2), place.suffix().str());
}

Result<> attach(GLuint program, GLenum stage, const std::filesystem::path& file, const std::string& preamble) {
    Source source{.text = preamble};
    if (const Result<> read = append_file(source, file); !read) return read;
    const GLuint shader = glCreateShader(stage);
    const char* text = source.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lives on until the program goes.
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) return fail("{}", with_file_name(first_log_line(shader, glGetShaderInfoLog), source));
    return {};
}

}  // namespace

Result<Program> Program::load(const ProgramFiles& files, const std::vector<std::string>& defines) {
    std::string preamble = "#version 330 core\n";
    for (const std::string& name : defines) preamble += "#define " + name + "\n";
    Program program;
    for (const auto& [stage, file] :
         {std::pair{GL_VERTEX_SHADER, files.vertex}, {GL_FRAGMENT_SHADER, files.fragment}}) {
        const Result<> attached = attach(program.id_, stage, file, preamble);
        if (!attached) return fail(attached);
    }
    glLinkProgram(program.id_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program.id_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE)
        return fail("{}: {}", files.fragment.string(), first_log_line(program.id_, glGetProgramInfoLog));
    program.use();
    for (size_t unit = 0; unit < files.samplers.size(); ++unit) program.set(files.samplers[unit].c_str(), int(unit));
    return program;
}

Result<Variants> Variants::load(const ProgramFiles& files, const std::vector<std::string>& options,
                                const std::vector<unsigned>& variants) {
    Variants loaded;
    for (const unsigned variant : variants) {
        std::vector<std::string> defines;
        for (size_t bit = 0; bit < options.size(); ++bit) {
            if ((variant >> bit & 1) != 0) defines.push_back(options[bit]);
        }
        Result<Program> program = Program::load(files, defines);
        if (!program) return fail(program);
        loaded.programs_.emplace(variant, std::move(*program));
    }
    return loaded;
}

}  // namespace fellwalk
