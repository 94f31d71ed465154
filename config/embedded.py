"""The whole site in one process: a web server, a Celery worker and beat, each in a thread."""

import socket
import time
from threading import Thread

from celery.beat import Service
from celery.worker import state as worker_state
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from config.celery import app

LARGEST_REQUEST = 10 * 1024 * 1024


class EmbeddedSite:
    def __init__(self, listener: socket.socket) -> None:
        self._web = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=500,
            max_request_body_size=LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # the mailbox must see that a request was forwarded
        )
        worker = app.WorkController(pool_cls="solo", concurrency=1, without_mingle=True, without_gossip=True)
        self._beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
        self._worker_thread = Thread(target=worker.start, name="worker", daemon=True)
        self._threads = [
            Thread(target=self._web.run, name="web server", daemon=True),
            Thread(target=self._beat.start, name="beat", daemon=True),
            self._worker_thread,
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wait_for_failure(self) -> str:
        """Block until a part ends by itself, and name it: a site that sends no mail must not look healthy."""
        while True:
            for thread in self._threads:
                if not thread.is_alive():
                    return thread.name
            time.sleep(0.5)

    def stop(self) -> None:
        """Let running requests and the running task finish. What is still due stays in the database."""
        self._web.accepting = False
        self._beat.stop()
        worker_state.should_stop = 0  # type: ignore[assignment]  # Celery takes it as the exit code
        self._web.task_dispatcher.shutdown()
        if self._worker_thread.is_alive():
            self._worker_thread.join(settings.EMAIL_TIMEOUT)
