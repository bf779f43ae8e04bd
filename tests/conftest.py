import signal

import pytest

pytest_plugins = ["support.editor_fixtures", "support.workspace_fixtures"]


@pytest.fixture(autouse=True, scope="session")
def _apart_from_the_user(tmp_path_factory):
    """Keep tests, and the commands that they start, off the user's files and environments."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALONGSIDE_HOME", str(tmp_path_factory.mktemp("alongside-home")))
        patch.delenv("VIRTUAL_ENV", raising=False)
        patch.delenv("CONDA_PREFIX", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def _interruptible():
    """Let Ctrl-C reach commands, which would inherit a background job's ignoring of SIGINT."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
