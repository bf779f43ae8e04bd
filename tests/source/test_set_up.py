"""An import goes below what prepares for it, and no lower. « and » mark what is inserted."""

import pytest
from support.sources import check_added

DOTENV = "from dotenv import load_dotenv\n"
ASGI = "from django.core.asgi import get_asgi_application\n\napp = get_asgi_application()\n"
PATCH = "try:\n    import eventlet\n    eventlet.monkey_patch()\nexcept ImportError:\n    pass\n"


def check(snippet, suffix):
    check_added(snippet, snippet.partition("«")[2].partition("»")[0].strip(), suffix)


@pytest.mark.parametrize(
    "snippet",
    [
        DOTENV + "\nload_dotenv()\n«\nimport gradio\n»\ngradio.a\n",
        "import redis\n" + DOTENV + "load_dotenv()\n«import gradio\n»import openai\n",
        "import unheard\nif debug:\n    unheard.install()  # first\n«\nimport gradio\n»",
        ASGI + "«\nfrom shop.models import Cart\n»",
        ASGI + "«\nfrom django.contrib.auth.models import User\n»",
        "from gevent import monkey\nmonkey.patch_ssl()\n«\nimport requests\n»",
        PATCH + "«\nimport requests\n»",
        PATCH + "«\nimport socket\n»",
        "from os import environ as env\nenv |= extra\n«\nimport torch\n»",
        "import sys\nsys.modules['sqlite3'] = other\n«\nimport chromadb\n»",
        "import sys\nimport redis\nsys.path.insert(0, 'lib')\n«\nimport shop\n»",
        "import matplotlib as mpl\nmpl.use('Agg')\n«\nimport matplotlib.pyplot as plt\n»",
        "import pytest\nnp = pytest.importorskip('numpy')\n«\nfrom numpy import e\n»",
    ],
)
def test_python_goes_below(snippet):
    check(snippet, ".py")


@pytest.mark.parametrize(
    "snippet",
    [
        "«import os\n\n»" + DOTENV + "load_dotenv()\n",
        DOTENV + "«from dotenv.main import DotEnv\n»load_dotenv()\n",
        "import logging\n«\nimport redis\n»\nlogger = logging.getLogger()\nlogging.basicConfig()\n",
        "import flask\n«import redis\n»\napp = flask.Flask('a')\napp.run()\n",
        "«import pandas\n»import streamlit as st\n\nst.title('Shop')\npandas.a\n",
        "import click\n«import redis\n»\nclick.echo('a')\nredis.a\nclick.echo('b')\n",
        "import os\n«\nimport redis\n»\nhome = os.environ.get('HOME')\n",
        "import dotenv\n«import redis\n»\nload = lambda: dotenv.load_dotenv()\n",
        "import dotenv\nimport flask\n«import redis\n»\ndotenv.load_dotenv()\n",
    ],
)
def test_python_stays_on_top(snippet):
    check(snippet, ".py")


PATH, EXPRESS = "const path = require('path');\n", "const express = require('express');\n"


@pytest.mark.parametrize(
    "snippet",
    [
        f"{PATH}require('dotenv').config();\n«{EXPRESS}»",
        f"{PATH}require('dotenv/config');\n«{EXPRESS}»",
        f"const trace = require('unheard');\ntrace.init();\n«\n{EXPRESS}»",
        f"{PATH}if (local) {{\n  require('dotenv').config();\n}}\n«\n{EXPRESS}»",
        f"{PATH}process.env.DEBUG = 'express:*';\n«\n{EXPRESS}»",
        "import path from 'path';\nimport 'zone.js';\n«import express from 'express';\n»",
        f"«{PATH}»const dotenv = require('dotenv');\ndotenv.config();\n",
        f"{PATH}«{EXPRESS}»\nconst port = process.env.PORT;\nconsole.log(port);\n",
        "import dotenv from 'dotenv';\n«import express from 'express';\n»\ndotenv.config();\n",
        "import cors from 'cors';\n«import express from 'express';\n»import 'zone.js';\n",
    ],
)
def test_javascript(snippet):
    check(snippet, ".js")


@pytest.mark.parametrize(
    "snippet",
    [
        'require "dotenv"\nDotenv.load\n«\nrequire "oj"\n»',
        'ENV["RACK_ENV"] ||= "test"\n«\nrequire "oj"\n»',
        '$:.unshift("lib") unless $:.include?("lib")\n«\nrequire "oj"\n»',
        'require File.expand_path("../spec_helper", __dir__)\n«\nrequire "oj"\n»',
        'begin\n  require "bundler/setup"\nrescue LoadError\nend\n«\nrequire "oj"\n»',
        'require "dotenv"\n«require "oj"\n»\nputs ENV["HOME"]\n',
        'require "faraday"\n«require "oj"\n»\nclient = Faraday.new("a")\n',
    ],
)
def test_ruby(snippet):
    check(snippet, ".rb")
