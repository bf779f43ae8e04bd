<?php
// Answers each line of JSON with what PHP's parser makes of its text. See restore_judges.py.

function reading(string $text): array
{
    try {
        $tokens = @PhpToken::tokenize($text, TOKEN_PARSE);
    } catch (CompileError) {
        return ['errors' => 1];
    }
    $found = ['errors' => 0, 'code' => [], 'comments' => [], 'imports' => [], 'late' => []];
    $statement = null;
    $mentioned = [];
    $depth = $top = 0;
    $previous = '';
    $inNamespaceHeader = $hasImport = $hasNamespace = false;
    foreach ($tokens as $token) {
        if ($token->is([T_COMMENT, T_DOC_COMMENT])) {
            $found['comments'][] = trim($token->text);
        }
        if ($token->isIgnorable()) {
            continue;
        }
        if ($statement !== null) {
            if (!$token->is([';', T_CLOSE_TAG])) {
                $statement .= " $token->text";
                continue;
            }
            foreach (imports($statement) as $name => $import) {
                $found['imports'][] = $import;
                if (isset($mentioned[$name])) {
                    $found['late'][] = $name;
                }
            }
            $statement = null;
            continue;
        }
        if ($token->is(T_USE) && $depth === $top && $previous !== ')') {
            $statement = '';
            $hasImport = true;
            continue;
        }
        // The compiler, and not the parser, refuses these below an import.
        $isFirstNamespace = $token->is(T_NAMESPACE) && !$hasNamespace;
        $found['errors'] += (int) ($hasImport && ($isFirstNamespace || $token->is('strict_types')));
        if ($token->is(T_NAMESPACE)) {
            $inNamespaceHeader = $hasNamespace = true;
            $mentioned = [];
        } elseif ($token->is(['{', T_DOLLAR_OPEN_CURLY_BRACES]) && !$token->is(T_ENCAPSED_AND_WHITESPACE)) {
            $depth++;
            $top = $inNamespaceHeader ? $depth : $top;
        } elseif ($token->id === ord('}')) {
            $top = min($top, --$depth);
        } elseif (!$inNamespaceHeader) {
            $mentioned[$token->text] = true;
        }
        $inNamespaceHeader = $inNamespaceHeader && !$token->is([';', '{']);
        $found['code'][] = $previous = $token->text;
    }
    return $found;
}

/** Each clause of a statement, by the name that it binds. */
function imports(string $statement): Generator
{
    [$prefix, $clauses] = array_pad(explode('{', rtrim($statement, '}'), 2), -2, '');
    foreach (array_filter(array_map('trim', explode(',', $clauses))) as $clause) {
        yield preg_replace('/.*\W/s', '', $clause) => trim($prefix . $clause);
    }
}

while ($line = fgets(STDIN)) {
    echo json_encode(reading(json_decode($line)->text), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
}
