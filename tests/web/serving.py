"""A studio of the test's own, and a client that can send it any request."""

import json
import shutil
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlsplit

import simkit
from simkit.web.projects import Shelf


@contextmanager
def studio_in(folder, scenario=None, *, keeping_edits=False, **options):
    with chdir(folder):
        running = simkit.studio(scenario, browser=False, wait=False, threads=1, **options)
    try:
        with running:
            yield running
    finally:
        if not keeping_edits:  # the cache outlives the tests, and a later one may get the same folder
            forget_edits(folder)


def forget_edits(folder):
    shutil.rmtree(Shelf(folder.resolve()).path, ignore_errors=True)


@dataclass
class Reply:
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """It sends what the studio's own page would. A header given as None is left out."""

    def __init__(self, address):
        parts = urlsplit(address)
        self.port, self.entrance = parts.port, f"/?{parts.query}"
        self.usual = {"Host": parts.netloc, "Origin": f"http://{parts.netloc}"}

    def enter(self):
        self.usual["Cookie"] = self.send(self.entrance).headers["set-cookie"].partition(";")[0]
        return self

    def send(self, path, body=None, method=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            connection.putrequest(method or ("GET" if body is None else "POST"), path, skip_host=True)
            for name, value in (self.usual | headers | {"Content-Length": len(body or b"")}).items():
                if value is not None:
                    connection.putheader(name.replace("_", "-"), value)
            connection.endheaders(body)
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.getheaders()), reply.read().decode())
        finally:
            connection.close()

    def post(self, command, /, **arguments):
        return self.send(f"/api/{command}", json.dumps(arguments).encode())

    def answer(self, command, /, **arguments):
        reply = self.post(command, **arguments)
        assert reply.status == 200, reply.text
        return reply.json["answer"]

    def refusal(self, command, /, **arguments):
        reply = self.post(command, **arguments)
        assert reply.status == 422, reply.text
        return reply.json["fault"]
