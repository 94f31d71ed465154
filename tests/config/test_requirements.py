"""The pinned files say what pyproject.toml says. scripts/pin writes them."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUNTIME = PROJECT["project"]["dependencies"]
DECLARED = {"requirements.txt": RUNTIME, "requirements-dev.txt": RUNTIME + PROJECT["dependency-groups"]["dev"]}


def pins(file):
    """Every line must be `name==version`: no option, index, URL or path."""
    lines = [line.partition("#")[0].strip() for line in (ROOT / file).read_text().splitlines()]
    versions = {}
    for requirement in map(Requirement, filter(None, lines)):
        [pin] = requirement.specifier
        assert pin.operator == "=="
        versions[canonicalize_name(requirement.name)] = pin.version
    return versions


@pytest.mark.parametrize("file", DECLARED)
def test_every_declared_dependency_is_pinned_within_its_range(file):
    pinned = pins(file)
    for requirement in map(Requirement, DECLARED[file]):
        assert pinned[canonicalize_name(requirement.name)] in requirement.specifier


def test_no_pin_outlives_its_declaration():
    direct = set()
    for line in (ROOT / "requirements.txt").read_text().splitlines():
        if "==" in line:
            name = line.partition("==")[0]
        elif "(pyproject.toml)" in line:
            direct.add(name)
    assert direct == {canonicalize_name(Requirement(declared).name) for declared in RUNTIME}


def test_the_tests_run_on_the_versions_that_the_site_runs_on():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()
