"""An address in front of Redis, as a cloud's or a cluster's is."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    """New connections go to `target`, and open ones stay where they are. Each reply is held for `delay` seconds."""

    def __init__(self, target, delay=0):
        self.target, self._delay = target, delay
        self._listening = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listening.getsockname()[1]}/0"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listening.shutdown(socket.SHUT_RDWR)
        self._listening.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listening.accept()
                redis = socket.create_connection(("127.0.0.1", self.target.port))
                for way in ((client, redis, 0), (redis, client, self._delay)):
                    threading.Thread(target=_pass_on, args=way, daemon=True).start()


def _pass_on(source, sink, delay):
    with suppress(OSError), source:
        while data := source.recv(65_536):
            time.sleep(delay)
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
