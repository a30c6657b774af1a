#include "render/models/custom_shader.h"

#include <fmt/core.h>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "core/text.h"

namespace earthrise::render {
namespace {
namespace compiling {

constexpr std::string_view preamble =
#include "custom_fragment.h"
    ;

/// With its comments blanked, and its lines where they were.
std::string without_comments(std::string code) {
  for (size_t at = 0; (at = code.find('/', at)) != std::string::npos; ++at) {
    if (code[at + 1] != '/' && code[at + 1] != '*') continue;
    const size_t end = std::min(
        code[at + 1] == '/' ? code.find('\n', at) : std::min(code.find("*/", at + 2), code.size()) + 2,
        code.size());
    std::replace_if(&code[at], &code[end], [](char c) { return c != '\n'; }, ' ');
  }
  return code;
}

/// What could declare an interface that the pipeline lacks, which a driver need not survive. Empty for none.
std::string refusal_of(const std::string& code, const std::string& name) {
  constexpr std::array<std::string_view, 6> words{"layout",    "uniform", "buffer",
                                                  "extension", "version", "pragma"};
  for (int number = 1; const std::string_view line : split(code, "\n")) {
    const std::vector<std::string_view> tokens = split(line, " \t\r\v\f(){}[];,#<\"");
    if ((line.find('#') != std::string_view::npos && line.find("include") != std::string_view::npos) ||
        line.find("##") != std::string_view::npos || line.find('\\') != std::string_view::npos ||
        std::ranges::find_first_of(tokens, words) != tokens.end())
      return fmt::format(
          "{}:{}: a material declares no version, layout, uniform or buffer, includes no file, and joins no "
          "words or lines. "
          "Use texture0 to texture15, and the surface's values.",
          name, number);
    ++number;
  }
  return {};
}

/// The first few.
std::string errors_in(const char* log, const std::string& name) {
  constexpr std::string_view start = "ERROR: ";
  std::string errors;
  for (int count = 0; std::string_view line : split(log, "\n")) {
    if (!line.starts_with(start) || line.find("compilation") != std::string_view::npos || ++count > 3)
      continue;
    line = trim(line.substr(start.size()));
    errors += (errors.empty() ? "" : "\n") + name +
              (line.starts_with("own:") ? std::string(line.substr(3)) : ": " + std::string(line));
  }
  return errors.empty() ? name + ": it cannot be compiled." : errors;
}

}  // namespace compiling
}  // namespace

CompiledMaterial compile_material(const std::string& code, const std::string& name) {
  static std::once_flag started;
  std::call_once(started, glslang_initialize_process);
  const std::string own =
      compiling::without_comments(code.starts_with("\xEF\xBB\xBF") ? code.substr(3) : code);
  if (std::string refusal = compiling::refusal_of(own, name); !refusal.empty())
    return {.errors = std::move(refusal)};
  const std::string text = fmt::format("{}\n#line 1 \"own\"\n{}\n", compiling::preamble, own);
  const glslang_input_t input{.language = GLSLANG_SOURCE_GLSL,
                              .stage = GLSLANG_STAGE_FRAGMENT,
                              .client = GLSLANG_CLIENT_VULKAN,
                              .client_version = GLSLANG_TARGET_VULKAN_1_2,
                              .target_language = GLSLANG_TARGET_SPV,
                              .target_language_version = GLSLANG_TARGET_SPV_1_5,
                              .code = text.c_str(),
                              .default_version = 450,
                              .default_profile = GLSLANG_NO_PROFILE,
                              .messages = GLSLANG_MSG_DEFAULT_BIT,
                              .resource = glslang_default_resource()};
  const std::unique_ptr<glslang_shader_t, void (*)(glslang_shader_t*)> shader(glslang_shader_create(&input),
                                                                              glslang_shader_delete);
  if (glslang_shader_preprocess(shader.get(), &input) == 0 || glslang_shader_parse(shader.get(), &input) == 0)
    return {.errors = compiling::errors_in(glslang_shader_get_info_log(shader.get()), name)};
  const std::unique_ptr<glslang_program_t, void (*)(glslang_program_t*)> program(glslang_program_create(),
                                                                                 glslang_program_delete);
  glslang_program_add_shader(program.get(), shader.get());
  if (glslang_program_link(program.get(), int{GLSLANG_MSG_SPV_RULES_BIT} | GLSLANG_MSG_VULKAN_RULES_BIT) == 0)
    return {.errors = compiling::errors_in(glslang_program_get_info_log(program.get()), name) +
                      " It needs void surface(inout Surface it), and no recursion."};
  glslang_program_SPIRV_generate(program.get(), input.stage);
  std::vector<uint32_t> words(glslang_program_SPIRV_get_size(program.get()));
  glslang_program_SPIRV_get(program.get(), words.data());
  return {std::move(words)};
}

}  // namespace earthrise::render
