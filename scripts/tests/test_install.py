"""An installation stands alone. `scripts/soak install` does the same from a fresh clone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    done = subprocess.run(command, text=True, capture_output=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def installed(prefix, tmp_path_factory):
    """Installed under one name, and moved to an awkward one."""
    if not (prefix / "cmake_install.cmake").exists():
        pytest.skip("ECSUITE_PREFIX is no build tree")
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", prefix, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "déjà vu")


def test_a_moved_installation_runs_every_command_and_links(installed, tmp_path):
    before = contents(installed)
    environment = os.environ | {"ECSUITE_PYTHON": sys.executable}
    run(CHECKOUT / "scripts/tests/use-installation", installed, cwd=tmp_path, env=environment)
    assert contents(installed) == before


def test_its_peers_load(installed, ecsuite):
    environment = os.environ | {"ECSUITE_PREFIX": ""}
    assert run(installed / "bin/ecsuite", "list", env=environment) == ecsuite("list").stdout


def test_nothing_leads_back_to_the_checkout_or_the_build_tree(installed, prefix):
    for name in contents(installed):
        path = installed / name
        assert path.resolve().is_relative_to(installed), name
        content = path.read_bytes()
        if content.startswith(b"\x7fELF"):
            # A compiler may note the names of sources, which nothing opens.
            content = run("readelf", "--dynamic", path).encode()
        elif content.startswith(b"!<arch>"):
            continue
        assert bytes(CHECKOUT) + b"/" not in content, name
        assert bytes(prefix) + b"/" not in content, name


def test_a_plugin_exports_its_entry_alone(installed):
    plugins = list((installed / "lib/ecsuite/adapters").glob("*.so"))
    assert plugins
    for plugin in plugins:
        names = run("nm", "--dynamic", "--defined-only", "--just-symbols", plugin).split()
        assert names == ["ecsuite_adapter_entry"], plugin.name


def test_the_adapter_headers_compile_by_themselves_as_c_and_cpp(installed):
    headers = list((installed / "include/ecsuite").glob("*.h"))
    assert headers
    for compiler, language in [("cc", "c"), ("c++", "c++")]:
        flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{installed / 'include'}"]
        run(compiler, "-x", f"{language}-header", *flags, *headers)


def test_the_archive_holds_the_installation(installed, prefix, tmp_path):
    run("cpack", "--config", prefix / "CPackConfig.cmake", "-B", tmp_path)
    (archive,) = tmp_path.glob("ecsuite-*.tar.gz")
    shutil.unpack_archive(archive, tmp_path)
    assert contents(tmp_path / archive.name.removesuffix(".tar.gz")) == contents(installed)
