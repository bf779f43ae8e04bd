// What Roslyn's parser says of each file, in the form that restore_judges.py describes.
using System;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var options = new CSharpParseOptions(LanguageVersion.Preview);
while (Console.ReadLine() is { } line)
{
    var text = JsonDocument.Parse(line).RootElement.GetProperty("text").GetString();
    var tree = CSharpSyntaxTree.ParseText(text, options);
    var root = tree.GetCompilationUnitRoot();
    var usings = root.DescendantNodes().OfType<UsingDirectiveSyntax>().ToList();
    var code = root.DescendantTokens(node => node is not UsingDirectiveSyntax);
    var others = root.DescendantTrivia().Where(each => !string.IsNullOrWhiteSpace(each.ToString()));
    // Only the binder, which needs the references, reports a global using below a plain one.
    var misplaced = root.Usings
        .SkipWhile(each => each.GlobalKeyword.IsKind(SyntaxKind.GlobalKeyword))
        .Count(each => each.GlobalKeyword.IsKind(SyntaxKind.GlobalKeyword));
    var errors = tree.GetDiagnostics().Count(each => each.Severity == DiagnosticSeverity.Error);
    Console.WriteLine(JsonSerializer.Serialize(new
    {
        errors = errors + misplaced,
        code = code.Select(token => token.Text),
        comments = others.Select(each => each.ToString().Trim()),
        imports = usings.Select(each => each.ToString()),
    }));
}
