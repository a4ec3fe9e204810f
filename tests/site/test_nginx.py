"""Run, on a site that nginx serves with the types that it ships with."""

import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import unavailable
from tests.site.conftest import needs_python

SETTINGS = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    include {types}; default_type application/octet-stream; access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}"""


@pytest.fixture
def nginx(site, tmp_path):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        unavailable("nginx was not found.")
    built_with = subprocess.run([program, "-V"], capture_output=True, text=True).stderr
    types = Path(re.search(r"--conf-path=(\S+)", built_with)[1]).with_name("mime.types")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(SETTINGS.format(types=types, port=port, root=site))
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while not (tmp_path / "nginx.pid").exists():
                assert server.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@pytest.mark.sample
def test_run_works_from_stock_nginx(visit, site, nginx):
    needs_python(site)
    listing = visit(f"{nginx}01-loss.html").locator(".listing.runnable:visible").first
    printed = listing.locator(".cell_output pre").first.text_content()
    listing.get_by_role("button", name="Run", exact=True).click()
    expect(listing.locator(".result")).to_contain_text(printed, timeout=120_000)
