"""What Roslyn, the C# compiler, says of a file. It needs the .NET SDK's `dotnet` on the path."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from restore_judges import Judge, program


@contextmanager
def judge() -> Iterator[Judge]:
    """The compiler is called directly, since `dotnet build` would want the network."""
    roslyn = _newest("--list-sdks", "") / "Roslyn" / "bincore"
    runtime = _newest("--list-runtimes", "Microsoft.NETCore.App ")
    with tempfile.TemporaryDirectory() as folder:
        names = "Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"
        libraries = [shutil.copy(roslyn / name, folder) for name in names]
        libraries += [path for path in runtime.glob("System*.dll") if "Native" not in path.name]
        built = Path(folder, "judge.dll")
        source = Path(__file__).with_name("restore_judge.cs")
        options = "-nologo", f"-out:{built}", *(f"-r:{library}" for library in libraries)
        subprocess.run(["dotnet", roslyn / "csc.dll", *options, source], check=True)
        framework = {"name": runtime.parent.name, "version": runtime.name}
        settings = json.dumps({"runtimeOptions": {"framework": framework}})
        built.with_suffix(".runtimeconfig.json").write_text(settings)
        with program("dotnet", built) as read:
            yield read


def _newest(option: str, product: str) -> Path:
    """From the last line of the form `PRODUCT VERSION [FOLDER]`."""
    lines = subprocess.check_output(["dotnet", option], text=True).splitlines()
    last = [line.removeprefix(product) for line in lines if line.startswith(product)][-1]
    version, _, folder = last.partition(" ")
    return Path(folder.strip("[]"), version)
