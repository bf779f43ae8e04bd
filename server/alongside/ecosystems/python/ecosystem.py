"""Python's packaging: pip, uv, Poetry, PDM, Pipenv, Hatch, Pixi and conda."""

from alongside.ecosystems.python import Python
from alongside.manifest.package_managers import PackageManager, PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.ecosystem import Ecosystem, EditorFiles, Format, InlineFormat

PYTHON = Ecosystem(
    language=Python(),
    project="PythonProject",
    formats=(
        Format("pyproject:Pyproject", r".*/pyproject\.toml"),
        Format("pipfile:Pipfile", r".*/pipfile"),
        Format(
            "requirements:Requirements",
            r".*/(.*[-_.])?requirements([-_.].*)?\.(txt|in)|requirements/.*\.(txt|in)",
            included=("*",),
        ),
        Format("ini:SetupCfg", r".*/setup\.cfg"),
        Format("setup_py:SetupPy", r".*/setup\.py"),
        Format("conda:CondaEnvironment", r".*/environment([-_.].*)?\.ya?ml"),
        Format("ini:ToxIni", r".*/tox\.ini"),
        Format("tool_files:PixiToml", r".*/pixi\.toml"),
        Format("tool_files:HatchToml", r".*/hatch\.toml"),
    ),
    package_managers=PackageManagers(
        PackageManager(
            "uv",
            "uv add",
            dev="--dev",
            lock_files=("uv.lock",),
            reads="pyproject.toml",
            add_to_script="uv add",
        ),
        PackageManager(
            "poetry",
            "poetry add",
            dev="--group dev",
            lock_files=("poetry.lock",),
            source_option="--source",
            reads="pyproject.toml",
        ),
        PackageManager(
            "pdm", "pdm add", dev="--dev", lock_files=("pdm.lock",), reads="pyproject.toml"
        ),
        PackageManager(
            "pipenv",
            "pipenv install",
            dev="--dev",
            lock_files=("Pipfile.lock",),
            source_option="--index",
            reads="pipfile",
        ),
        PackageManager("pixi", "pixi add --pypi", lock_files=("pixi.lock",), reads=""),
        PackageManager("pip", "python -m pip install", reads=""),
        default="pip",
    ),
    editor=EditorFiles(
        "Python",
        (
            "**/{pyproject.toml,Pipfile,setup.cfg,tox.ini}",
            "**/*[Rr]equirements*.{txt,in}",
            "**/requirements/*.{txt,in}",
            "**/environment*.{yml,yaml}",
        ),
        included_ids=("pip-requirements", "plaintext"),
        including=(
            "pyproject.toml",
            "setup.cfg",
            "setup.py",
            "tox.ini",
            "*requirements*.txt",
            "*requirements*.in",
        ),
    ),
    watched=("*.toml", "*.txt", "*.in", "*.cfg", "*.ini", "*.yml", "*.yaml", "*.json", "Pipfile"),
    manifest_folder="requirements",
    inline_format=InlineFormat("script:read_script", "# /// script"),
    team_config=("pyproject.toml", "tool", "alongside"),
    install_markers=(("*", "pyvenv.cfg"), ("*", "conda-meta")),
    install_record=(".dist-info", "RECORD"),
    package_marker="__init__.py",
    tooling=(
        r"(?:.*/)?(?:noxfile|tasks|fabfile|dodo)\.py|(?:.*/)?docs?/.*|(?:examples?|"
        r"benchmarks?)/.*"
    ),
    type_stubs=r".*\.pyi",
    check=CheckRules(
        generated=r"_.*|.*_pb2(?:_grpc)?(?:\..*)?|(?:.*_)?(?:settings|config|secrets|version)",
        opaque=(".whl", ".egg"),
    ),
)
