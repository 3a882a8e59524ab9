"""Real server processes on loopback."""

import contextlib
import multiprocessing
import os
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

# httpx would otherwise read the certificate store for each client, which plain HTTP has no use for.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", __name__, "regelverk.cli.commands.serve", "regelverk.cli.gunicorn_server"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.05)


class _Forked(_FORKS.Process):
    """The program, forked from a process that has imported it already, which saves a second. It acts as a `Popen`."""

    def __init__(self, arguments, environment, log):
        super().__init__()
        self.arguments, self.environment, self.log = arguments, environment, log
        self.start()

    def run(self):
        from regelverk.cli.main import main

        os.setsid()
        os.environ.clear()
        os.environ.update(self.environment)
        tempfile.tempdir = None
        with self.log.open("ab") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        main(self.arguments, prog_name="regelverk")

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired(self.arguments, timeout)
        return self.exitcode


class Service:
    """`regelverk serve` in a process group of its own. Keywords are settings; the store is a file in `folder`.

    Only a `fresh` one starts an interpreter of its own, and so heeds PYTHONPATH and has a deployed worker's memory.
    """

    def __init__(self, folder, workers=1, fresh=False, **settings):
        self.fresh = fresh
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder) / f"service-{self.port}.log"
        self.workers = workers
        settings = {"store": f"sqlite:///{Path(folder) / 'sessions.db'}"} | settings
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("REGELVERK_")}
        self.environment |= {f"REGELVERK_{name.upper()}": str(value) for name, value in settings.items()}
        self.environment["TMPDIR"] = str(folder)
        self.process = None

    def start(self):
        arguments = ["serve", "--port", str(self.port), "--workers", str(self.workers)]
        with self.log.open("ab") as log:
            if self.fresh:
                command = [sys.executable, "-m", "regelverk", *arguments]
                options = {"env": self.environment, "stdout": log, "stderr": log, "start_new_session": True}
                self.process = subprocess.Popen(command, **options)
            else:
                self.process = _Forked(arguments, self.environment, self.log)
        try:
            wait_until(self._answers, "the service answers")
        except AssertionError:
            self.kill()
            raise
        return self

    def worker_ids(self):
        listing = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, text=True, check=False)
        return [int(line) for line in listing.stdout.split()]

    def kill(self):
        """`kill -9` of the master and its workers."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        # The workers may die a little later than their master.
        wait_until(lambda: not listens(self.port), "the port is free")

    def stop(self):
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()

    def client(self, **options):
        options = {"timeout": 30, "verify": _NO_CERTIFICATES} | options
        return httpx.Client(base_url=self.url, trust_env=False, **options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with self.client() as http:
                return http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False
