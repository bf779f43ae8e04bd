"""Where a JavaScript import goes. The text between « and » is what must be inserted."""

import pytest
from support.sources import check_added

from alongside.source.source import Style

ZOD = 'import { z } from "zod"'


@pytest.mark.parametrize(
    "snippet",
    [
        '#!/usr/bin/env node\n«\nimport { z } from "zod"\n\n»main()\n',
        "// panel\n'use client'\n'use strict'\n«\nimport { z } from 'zod'\n\n»export const P = 1\n",
        '"use client"; «import { z } from "zod";\n»z();\n',
        '// entry\nimport a from "a";\n«import { z } from "zod";\n»run();\n',
        '/* Copyright Shop */\n«import { z } from "zod";\n\n»/** Runs. */\nfunction run() {}\n',
        '// @ts-nocheck\n«import { z } from "zod";\n\n»// @ts-ignore\nrun();\n',
        '/// <reference types="a" />\n«import { z } from "zod";\n\n»run();\n',
        '«import { z } from "zod";\n\n»// eslint-disable-next-line\n\nrun();\n',
        'import "./polyfill";\n«import { z } from "zod";\n»import a from "./a";\n',
        'import a from "a"; /* why\nso */\n«import { z } from "zod";\n»',
        "import {a} from 'a'\n«import {z} from 'zod'\n»;[1].map(a)\n",
        'import a from "a";\n«import { z } from "zod";\n»\nimport b from "./b";\n',
        'import fs from "fs";\n«\nimport { z } from "zod";\n»\nimport b from "@/b";\n',
        '«import { z } from "zod";\n»import b from "./b";\n',
        'import { a«, z» } from "zod";\n',
        'import a«, { z }» from "zod";\n',
        'import {« z» } from "zod";\n',
        'import {\n  a, // why\n«  z,\n»} from "zod";\n',
        'import * as a from "zod";\n«import { z } from "zod";\n»',
        "var a = require('a');\n«var { z } = require('zod');\n»",
        'const { a«, z» } = require("zod");\n',
        'const { a } = require("zod").b;\n«const { z } = require("zod");\n»',
        'const { a } = f(), b = require("zod");\n«const { z } = require("zod");\n»',
        'const { ...a } = require("zod");\n«const { z } = require("zod");\n»',
        '«const { z } = require("zod");\n\n»exports.run = () => {};\n',
        '«const { z } = require("zod");\n\n»(function () {})()\nmodule.exports = 1\n',
        '«const { z } = require("zod");\n\n»const a = require("a")(z);\n',
        'const a = require("a");\n«import { z } from "zod";\n»export default a;\n',
        "const z = 1;\n",
        "'use client\nz();\n",
        "/** Licensed\nz();\n",
        '// ==UserScript==\n// ==/UserScript==\n«import { z } from "zod";\n\n»run();\n',
        '«const { z } = require("zod");\n\n»z(__dirname);\n',
    ],
)
def test_named_import(snippet):
    check_added(snippet, ZOD, ".js")


@pytest.mark.parametrize(
    ("snippet", "statements"),
    [
        ('import «React, »{ a } from "react";\n', 'import React from "react"'),
        ('import fs from "fs";\n«import os from "os";\n»', 'import os from "node:os"'),
        ('declare module "a" {\n  const b: B;\n}\n', 'import { B } from "m"'),
        ('«import type { B } from "m";\n\n»let b: B;\n', 'import { B } from "m"'),
        ('import { A«, B» } from "m";\nlet b: A | B;\n', 'import { B } from "m"'),
        (
            '«import { b } from "m";\n\n»declare namespace A {}\nexport = b;\n',
            'import {b} from "m"',
        ),
        ('import { a«, b» } from "node:fs";\n', 'import { b } from "fs"'),
        ('import type { A } from "m";\n«import { b } from "m";\n»b();\n', 'import { b } from "m"'),
        ('import type { A«, B» } from "m";\nlet b: B;\n', 'import { B } from "m"'),
        ('import { type A«, type B» } from "m";\nlet b: B;\n', 'import { B } from "m"'),
        (
            'import type A from "a";\n«import type { B } from "m";\n»let b: B;\n',
            'import {B} from "m"',
        ),
        (
            'import type A from "a";\n«import { B } from "m";\n»@C()\nclass D { b: B }\n',
            'import { B } from "m"',
        ),
        (
            '«import * as d3 from "d3";\nimport { a, b } from "m";\n»',
            'import {b, a} from "m"\nimport * as d3 from "d3"',
        ),
    ],
)
def test_typescript(snippet, statements):
    check_added(snippet, statements, ".ts")


@pytest.mark.parametrize(
    "snippet",
    [
        '«import * as assert from "assert";\n»import * as os from "os";\nassert.ok(1);\n',
        '«import assert from "assert";\n»import * as os from "os";\nassert(1);\n',
    ],
)
def test_a_namespace_where_the_file_has_them_unless_it_is_called(snippet):
    check_added(snippet, 'import assert from "assert"', ".ts")


@pytest.mark.parametrize(
    ("snippet", "suffix", "system"),
    [
        ('«const { z } = require("zod");\n»', ".cjs", "esm"),
        ('«import { z } from "zod";\n»', ".mjs", "commonjs"),
        ('«import { z } from "zod";\n»', ".js", "esm"),
        ('«const { z } = require("zod");\n»', ".js", "commonjs"),
        ('«import { z } from "zod";\n»', ".ts", "commonjs"),
        ('«import { z } from "zod";\n\n»export {};\n', ".js", "commonjs"),
        ('«import { z } from "zod";\n\n»f(); // module.exports\n', ".js", "esm"),
    ],
)
def test_module_system(snippet, suffix, system):
    check_added(snippet, ZOD, suffix, Style(module_system=system))


@pytest.mark.parametrize(
    ("snippet", "suffix"),
    [
        (
            '<script context="module">\n  export const id = 1;\n</script>\n<script>\n'
            '  import dayjs from "dayjs";\n«  import { z } from "zod";\n»  $0\n</script>\n',
            ".svelte",
        ),
        (
            '<template><p/></template>\n<script setup lang="ts">$0«\nimport { z } from "zod";\n»'
            "</script>\n",
            ".vue",
        ),
        ('<script>\n«\timport { z } from "zod";\n\n»\t$0z();\n</script>\n', ".svelte"),
        ('<script>$0import a from "a";«\nimport { z } from "zod";\n»</script>\n', ".vue"),
        ('<script>$0«\nimport { z } from "zod";\n\n»z();</script>\n', ".vue"),
        ('---\n«import { z } from "zod";\n\n»$0z();\n---\n<p/>\n', ".astro"),
        ('---\n$0\n---\n<script>\n«import { z } from "zod";\n\n»z();\n</script>\n', ".astro"),
        (
            '<script lang="ts">\n«import { z } from "zod";\n\n»$0let a: z.A;\n</script>{z}\n',
            ".svelte",
        ),
        ("<template>$0</template>\n<script></script>\n", ".vue"),
    ],
)
def test_components(snippet, suffix):
    check_added(snippet, ZOD, suffix)
