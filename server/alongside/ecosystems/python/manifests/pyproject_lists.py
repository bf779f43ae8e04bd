"""Which list of a pyproject.toml its package manager reads a new dependency from.

Poetry reads its own table for a group only while the standard lists of that group are empty.
Once they are not, that table only adds details to their entries.
"""

from alongside.ecosystems.python.manifests.requirement import PYTHON, TEST_LISTS
from alongside.manifest.outline import Node

Keys = tuple[str, ...]

STANDARD = ("project", "dependencies")
EXTRAS = ("project", "optional-dependencies")
GROUPS = ("dependency-groups",)
POETRY = ("tool", "poetry")
UV_DEVELOPMENT = ("tool", "uv", "dev-dependencies")
PDM_GROUPS = ("tool", "pdm", "dev-dependencies")
FLIT = ("tool", "flit", "metadata")
HATCH = ("tool", "hatch")
PIXI = ("tool", "pixi")
PIXI_LIST = "pypi-dependencies"
_HATCH_TEST_ENVIRONMENTS = ("hatch-test", "test", "tests", "default")
_HATCH_LISTS = ("dependencies", "extra-dependencies")


def runtime_list(root: Node, manager: str | None) -> Keys | None:
    """Return the keys of the list for a package that the code needs, whether it exists or not."""
    poetrys = (*POETRY, "dependencies")
    dynamic = root.strings_at("project", "dynamic")
    # With no standard list, other managers ask the build backend.
    asks_poetry = "poetry" in root.text_at("build-system", "build-backend")
    is_poetry = manager == "poetry" or (asks_poetry and not root.find(*STANDARD))
    if is_poetry and root.find(*poetrys) and not root.strings_at(*STANDARD):
        is_mixed = not {"dependencies", "optional-dependencies"}.isdisjoint(dynamic)
        is_in_use = root.fields_at(*poetrys).keys() - {"python"} or not root.find(*STANDARD)
        if is_in_use and (is_mixed or not _has_extras(root)):
            return poetrys
    for keys in STANDARD, (*FLIT, "requires"):
        if root.find(*keys):
            return keys
    if root.find("project") and "dependencies" not in dynamic:
        return STANDARD
    return poetrys if root.find(*POETRY) else None


def development_list(root: Node, manager: str | None) -> Keys | None:
    """Return the keys of the list for a package that only tests or tools need."""
    if manager == "pixi":
        return pixi_development_list(root, PIXI) if root.find(*PIXI) else None
    hatchs = None if manager else hatch_development_list(root, HATCH)
    if hatchs and root.find(*hatchs):
        return hatchs
    is_poetry = manager == "poetry"
    for label in TEST_LISTS if is_poetry else ():
        if keys := _poetry_group(root, label):
            return keys
    tables: list[Keys] = [GROUPS]
    if manager != "uv" and not is_poetry:
        tables.append(PDM_GROUPS)
    if not is_poetry or _has_extras(root):
        tables.append(EXTRAS)
    candidates = [
        # As an extra, `local` is a feature for users.
        *(_named(root, t, n) for n in TEST_LISTS for t in tables if (t, n) != (EXTRAS, "local")),
        *([] if manager in ("poetry", "pdm") else [UV_DEVELOPMENT]),
    ]
    new = (*POETRY, "group", "dev", "dependencies") if is_poetry else (*GROUPS, "dev")
    return next((keys for keys in candidates if root.find(*keys)), hatchs or new)


def hatch_development_list(root: Node, top: Keys) -> Keys | None:
    """Return the list that the environment for tests installs, if `top` describes one."""
    environments = root.fields_at(*top, "envs")
    name = next((name for name in _HATCH_TEST_ENVIRONMENTS if name in environments), None)
    if name is None:
        return None
    environment = environments[name]
    for label in TEST_LISTS:
        for option, table in ("dependency-groups", GROUPS), ("features", EXTRAS):
            if label in map(PYTHON.normalise_package, environment.strings_at(option)):
                return _named(root, table, label)
    # A new `dependencies` would replace the list that the environment inherits.
    listed = next(filter(environment.find, _HATCH_LISTS), _HATCH_LISTS[name != "default"])
    return (*top, "envs", name, listed)


def pixi_development_list(root: Node, top: Keys) -> Keys:
    """Return a list that Pixi installs. A group or a feature counts only in an environment."""
    used = {
        feature
        for name in root.fields_at(*top, "environments")
        for keys in ((name,), (name, "features"))
        for feature in root.strings_at(*top, "environments", *keys)
    }
    for label in (label for label in TEST_LISTS if label in used):
        standard = (_named(root, table, label) for table in (GROUPS, EXTRAS))
        own = (*top, "feature", label, PIXI_LIST)
        return next((keys for keys in standard if root.find(*keys)), own)
    return (*top, PIXI_LIST)


def _poetry_group(root: Node, label: str) -> Keys | None:
    """Return the list that Poetry reads for a group, if the group has one."""
    standard = _named(root, GROUPS, label)
    if root.strings_at(*standard):
        return standard
    own: list[Keys] = [(*_named(root, (*POETRY, "group"), label), "dependencies")]
    if label == "dev":
        own.append((*POETRY, "dev-dependencies"))
    return next((keys for keys in (*own, standard) if root.find(*keys)), None)


def _named(root: Node, table: Keys, label: str) -> Keys:
    """Return the keys of a group as the file spells it, since `Dev` and `dev` are one group."""
    names = (name for name in root.fields_at(*table) if PYTHON.normalise_package(name) == label)
    return (*table, next(names, label))


def _has_extras(root: Node) -> bool:
    return any(extra.entries for extra in root.fields_at(*EXTRAS).values())
