"""A package index on loopback that logs what it is asked, and projects that need a build."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cardtable.plugin_loading.origins import normal_name
from tests.plugins.making import wheel

BACKEND = """
import shutil
{before}

def get_requires_for_build_wheel(config_settings=None):
    return {late!r}

def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    shutil.copy({name!r}, wheel_directory)
    return {name!r}
"""


class Index(ThreadingHTTPServer):
    """It serves the files in its folder."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        folder.mkdir()
        self.folder, self.asked = folder, set()
        self.url = f"http://127.0.0.1:{self.server_port}/simple"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def library(self, name, version="1.0", code="", **more):
        return wheel(self.folder, name, code, version, plugin=False, **more)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        kind, name = self.path.strip("/").split("/")
        if kind == "simple":
            self.server.asked.add(name)
            names = [file.name for file in self.server.folder.iterdir()]
            files = [file for file in names if normal_name(file.partition("-")[0]) == name]
            body = "".join(f'<a href="/files/{file}">{file}</a>' for file in files).encode()
        else:
            body = (self.server.folder / name).read_bytes()
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def project(folder, name, code, builds_with=(), late=(), before="", toml="", **more):
    """A folder whose own backend hands out a ready wheel."""
    folder.mkdir(parents=True)
    built = wheel(folder, name, code, **more)
    backend = BACKEND.format(name=built.name, late=list(late), before=before)
    (folder / "backend.py").write_text(backend)
    (folder / "pyproject.toml").write_text(
        f"[build-system]\nrequires = {list(builds_with)}\n"
        "build-backend = 'backend'\nbackend-path = ['.']\n"
        f"[project]\nname = '{name}'\nversion = '1.0'\n"
        f"dependencies = {list(more.get('requires', ()))}\n{toml}"
    )
    return folder
