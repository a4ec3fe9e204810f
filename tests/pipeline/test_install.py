"""The routes by which readers get the book. Each installs packages into a new environment."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tools import ROOT

pytestmark = pytest.mark.slow

# From pip-freeze.txt in github.com/googlecolab/backend-info, at 003ff57. None of them may move.
COLAB = {
    *("anywidget==0.9.21", "ipykernel==6.17.1", "ipython==7.34.0", "ipywidgets==7.7.1"),
    *("jupyter_client==7.4.9", "traitlets==5.7.1"),
    *("matplotlib==3.10.0", "numpy==2.1.3", "pandas==2.2.3", "scipy==1.16.3"),
}


def run(*command, **options):
    subprocess.run(command, check=True, **options)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The source archive, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


def environment(folder, *requirements):
    """The programs of a new virtual environment with these packages."""
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", "--quiet", *requirements)
    return folder / "bin"


def execute(programs, *notebooks, **options):
    """Run notebooks with nbval, since nbclient can hang on `interact` (jupyter/nbclient#312)."""
    alone = ("--noconftest", "-c", os.devnull, "-p", "no:cacheprovider")
    run(programs / "pytest", "-q", "--nbval-lax", *alone, *notebooks, **options)


def installed(programs):
    listed = subprocess.check_output([programs / "pip", "freeze"], text=True)
    return set(listed.lower().splitlines())


@pytest.fixture
def clone(tmp_path):
    """The last commit, tagged `fall`, as the repository owner/book of a host on disk."""
    folder = tmp_path / "host" / "owner" / "book"
    run("git", "clone", "--quiet", ROOT, folder)
    run("git", "tag", "fall", cwd=folder)
    return folder


def test_an_installed_wheel_runs_every_downloaded_notebook(dist, site, tmp_path):
    wheel = f"linsep[notebooks] @ {next(dist.glob('*.whl')).as_uri()}"
    programs = environment(tmp_path / "environment", wheel, "nbval")
    downloads = shutil.copytree(site / "notebooks", tmp_path / "downloads")
    execute(programs, *sorted(downloads.iterdir()), cwd=downloads)


def test_among_colabs_pins_the_notebooks_install_the_library_and_run(clone, tmp_path):
    settings = {"BOOK_REPOSITORY": "owner/book@fall", "PYTHONPATH": str(clone / "lib")}
    run(sys.executable, "-m", "tools", "notebooks", cwd=clone, env=os.environ | settings)
    programs = environment(tmp_path / "environment", *COLAB, "nbval", "scikit-learn==1.6.1")
    startup = tmp_path / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "colab.py").write_text("import sys; sys.modules['google.colab'] = sys")
    settings = {
        "IPYTHONDIR": str(tmp_path / "ipython"),
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": "",
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{clone.parents[1].as_uri()}/.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/",
    }
    first, *others = sorted((clone / "notebooks").iterdir())
    execute(programs, first, env=os.environ | settings)
    assert installed(programs) >= COLAB
    (startup / "colab.py").unlink()  # Once is enough to install.
    execute(programs, *others, env=os.environ | settings)


def test_binders_recipe_writes_the_notebooks_and_installs_only_what_they_need(clone, tmp_path):
    programs = environment(tmp_path / "environment", "jupyterlab==4.4.0")
    settings = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}
    options = {"cwd": clone, "env": os.environ | settings}
    run(programs / "pip", "install", "--quiet", "-r", ".binder/requirements.txt", **options)
    run("sh", ".binder/postBuild", **options)
    assert "jupyterlab==4.4.0" in installed(programs)
    names = {line.partition("==")[0] for line in installed(programs)}
    assert not names & {"mypy", "nbgrader", "playwright", "sphinx"}
    run(programs / "pip", "install", "--quiet", "nbval")
    execute(programs, "notebooks/05-maximal-margin.ipynb", **options)


def test_the_source_archive_builds_the_book(dist, site, tmp_path):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path, filter="data")
    [source] = tmp_path.iterdir()
    programs = environment(tmp_path / "environment", "pip")
    run(programs / "pip", "install", "--quiet", "-r", "requirements.txt", cwd=source)
    files = (file for file in programs.parent.rglob("*") if not file.is_symlink())
    assert sum(file.stat().st_size for file in files) < 950e6
    run(programs / "jupyter-book", "build", ".", cwd=source)
    built = {page.name for page in (source / "_build" / "html").glob("*.html")}
    assert built == {page.name for page in site.glob("*.html")}
