# Reads a Ruby file for restore_imports.py: one JSON object a line, in and out.
require "json"
require "prism"

def required(node)
  return unless node.is_a?(Prism::CallNode) && node.receiver.nil?
  return unless %i[require require_relative].include?(node.name)

  path, *others = node.arguments&.arguments
  "#{node.name} #{path.unescaped}" if path.is_a?(Prism::StringNode) && others.empty?
end

def read(text)
  result = Prism.parse(text)
  return { errors: result.errors.size } if result.failure?

  statements = result.value.statements.body
  first = statements.first&.location&.start_offset || text.bytesize
  {
    errors: 0,
    # A magic comment counts only above the first token, and an encoding on the first two lines.
    prologue: [
      text[/\A#!.*/].to_s,
      result.source.encoding.name,
      *text.lines.first(2).grep(/\A#.*coding[:=]/),
      *result.magic_comments
        .select { |comment| comment.key_loc.start_offset < first }
        .map(&:key).grep(/\A(?:frozen.string.literal|typed|shareable.constant.value|warn.indent)\z/)
    ],
    code: [*statements.reject { |node| required(node) }.map(&:slice), result.data_loc&.slice.to_s],
    comments: result.comments.map(&:slice),
    imports: statements.filter_map { |node| required(node) }
  }
end

$stdout.sync = true
$stdin.each_line { |line| puts JSON.generate(read(JSON.parse(line).fetch("text"))) }
