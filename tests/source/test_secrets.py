"""What looks like a secret never becomes one of a file's words."""

import random
import string
import time

import pytest

from alongside.ecosystems import language_named
from alongside.redaction import without_credentials, without_secrets
from alongside.source.words import WINDOW

HEADS = {
    "python": "import flask\n",
    "javascript": 'import express from "express";\n',
    "java": "import com.google.gson.Gson;\nclass App {\n",
    "csharp": "using Serilog;\nclass App {\n",
    "php": "<?php\nuse Monolog\\Logger;\n",
    "ruby": 'require "sinatra"\n',
}
# Each has the secret "zebrafish".
EVERYWHERE = [
    'PASSWORD = "zebrafish";',
    "dbPass = 'zebrafish';",
    'DBPWD="zebrafish";',
    'apiKeyId = "zebrafish";',
    'secret =\n    "zebrafish";',
    'secret = "first" +\n    "zebrafish";',
    'secret = "first"\n    + "zebrafish";',
    'secret = "a \\" # zebrafish";',
    'headers["Authorization"] = "zebrafish";',
    'put(\n  "X-Api-Key",\n  "zebrafish"\n);',
    'getenv("SIGNING_SALT", "zebrafish");',
    'client.login("ann", "zebrafish");',
    'getConnection(\n  address,\n  "ann",\n  "zebrafish"\n);',
    'if ("zebrafish" == password) {}',
    'value = "zebrafish"; // the password',
    'address = "postgres://ann:zebrafish@example.com/shop";',
    'address = "https://zebrafish@example.com/shop";',
    'address = "https://example.com/shop?sig=zebrafish";',
    'address = "ann:zebrafish@tcp(example.com)/shop";',
    'options = "Server=db;User=ann;Password=zebrafish";',
    'send("Bearer zebrafish");',
    'send("sk_live_zebrafish");',
    'send("4zebrafish7Qx9");',
    'send("zebrafish2024!");',
    '// password = "zebrafish"',
    "# the admin password is zebrafish",
    "/*\n * Password:\n *   zebrafish\n */",
    "// see https://ann:zebrafish@example.com",
    'pem = "-----BEGIN PRIVATE KEY-----\nzebrafish\n-----END PRIVATE KEY-----";',
]
OWN_FORMS = {
    "python": [
        'SECRET = (\n    "first"\n    "zebrafish"\n)',
        'TOKEN: str = """\nzebrafish\n"""',
        'start(host=host,\n      passwd=b"zebrafish")',
        'CREDENTIALS = {\n    ann: "zebrafish",\n}',
        'def f():\n    """Orders.\n\n    token: zebrafish\n    """',
    ],
    "javascript": [
        "const secret = `\nzebrafish\n`;",
        'const options = {\n  password:\n    "zebrafish",\n};',
        'const form = <p>Don\'t</p>;\nconst input = <Field password="zebrafish" />;',
        "const form = <p>Don't <Field password='zebrafish' /></p>;",
        'class A { #token = "zebrafish"; }',
    ],
    "java": [
        'String secret = """\n  zebrafish\n  """;',
        'String getPassword() {\n  return "zebrafish";\n}',
    ],
    "csharp": [
        'string Secret = @"first\nzebrafish";',
        'var folder = @"C:\\";\nLogin("ann", "zebrafish");',
        'string Password { get; set; } = "zebrafish";',
    ],
    "php": [
        "define('DB_PASSWORD', 'zebrafish');",
        "$secret = <<<'TEXT'\nzebrafish\nTEXT;",
        "$secret = 'first\nzebrafish';",
        "?><!-- password: zebrafish --><?php",
        "$db = new PDO($address, 'ann', 'zebrafish');",
    ],
    "ruby": [
        "SECRET = <<~TEXT\n  zebrafish\nTEXT",
        "=begin\npassword: zebrafish\n=end",
        "password = %q(zebrafish)",
        "set :session_secret, %q|zebrafish|",
        "password = %Q<zebrafish>",
        'ENV.fetch("API_KEY") { "zebrafish" }',
    ],
}


def usage(name, code):
    language = language_named(name)
    return language.parse(code, language.suffixes[0]).usage()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("language", HEADS)
def test_secrets_are_left_out_and_their_neighbours_kept(language, line_end):
    for statement in *EVERYWHERE, *OWN_FORMS[language]:
        code = f'{HEADS[language]}show("invoice");\n{statement}\nshow("overdue"); // ledger\n'
        words = usage(language, code.replace("\n", line_end)).words
        assert "zebrafish" not in words, statement
        assert {"invoice", "overdue", "ledger"} <= words, statement


def test_names_and_ordinary_text_are_kept():
    code = '''import flask
token = serializer.dumps(payload)
keyboard = tokenizer("multilingual", author="tolstoy")
def login(request):
    """Renders the welcome page.

    The token is checked.
    """
'''
    expected = {"token", "serializer", "multilingual", "tolstoy", "login"}
    assert expected <= usage("python", code).words
    assert "welcome" in usage("python", code.replace("login", "greet")).words


def test_a_secret_that_the_window_cuts_is_left_out():
    filler = "x = 1\n" * (WINDOW // 6 - 6)
    code = f'import flask\n{filler}PASSWORD = "zebrafish {"and so on " * 9}"\n'
    assert usage("python", code).words == {"password"}


def test_an_imported_address_loses_its_credentials():
    code = 'import a from "https://ann:zebrafish@example.com/a.js?token=zebrafish";\n'
    assert "zebrafish" not in repr(usage("javascript", code))


def test_random_keys_are_known_by_their_shape():
    chance = random.Random(0)
    for _ in range(500):
        key = "".join(chance.choices(string.ascii_letters + string.digits + "+/", k=40))
        assert without_secrets(f'send("{key}")').split() == ["send(", ")"]


@pytest.mark.parametrize(
    "chunk", ['"', "key(", "key\n'", "<<A", "a:", "http://", "key={", "%(", "\n"]
)
def test_no_text_takes_long(chunk):
    start = time.process_time()
    for opening in "", "# ", 'key = """':
        without_secrets((opening + chunk * WINDOW)[:WINDOW])
    assert time.process_time() - start < 1


def test_addresses_without_credentials():
    shown = "no https://example.com/a, nor hf://acme/packs@v2: why?"
    assert without_credentials(shown) == shown
    assert (
        without_credentials("'https://ann:p@ss@example.com/a?sig=1'") == "'https://example.com/a'"
    )
