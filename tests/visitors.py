"""A person using a real server over HTTP, without a browser."""

import re
from http.client import HTTPConnection, RemoteDisconnected
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class Page(NamedTuple):
    status: int
    path: str
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def find(self, pattern):
        found = re.search(pattern, self.text)
        return found and found[1]


class Person:
    def __init__(self, address, **headers):
        self.cookies, self.headers = {}, headers
        self.go_to(address)
        self.get("/")

    def go_to(self, address):
        self.connection = HTTPConnection(urlsplit(address).netloc, timeout=60)

    def get(self, path):
        return self._send("GET", path)

    def post(self, path, **form):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        return self._send("POST", path, urlencode(form, doseq=True), headers)

    def upload(self, path, field, data):
        start = f'--cut\r\nContent-Disposition: form-data; name="{field}"; filename="file"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=cut"}
        return self._send("POST", path, start.encode() + data + b"\r\n--cut--\r\n", headers)

    def work_through(self, page):
        while "<progress" in page.text:
            page = self.post(page.path)
        return page

    def _send(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        sent = {"Cookie": cookies, "X-CSRFToken": self.cookies.get("retriever_csrf", "")}
        sent |= self.headers | (headers or {})
        for is_last_try in (
            False,
            True,
        ):  # as a browser does, if the server closed an idle connection
            try:
                self.connection.request(method, path, body, sent)
                response = self.connection.getresponse()
                break
            except (RemoteDisconnected, BrokenPipeError, ConnectionResetError):
                self.connection.close()
                if is_last_try:
                    raise
        content = response.read()
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        if response.status == 302:
            return self.get(response.headers["Location"])
        return Page(response.status, path, content)


class Trainee(Person):
    """They follow the coach, but call one hand in `calls_every` down, whatever it says."""

    def __init__(self, address, calls_every=4, **headers):
        self.calls_every = calls_every
        super().__init__(address, **headers)
        self.page = self.post("/play/")
        self.table = self.page.path

    @property
    def version(self):
        return int(self.page.find(r'"version" value="(\d+)'))

    @property
    def hand(self):
        return int(self.page.find(r"Hand (\d+)</h1>"))

    def click(self):
        if advice := self.page.find(r'data-advice="(\w+)'):
            reply = self.post(
                f"{self.table}act/",
                version=self.version,
                move="call" if self.calls_every and not self.hand % self.calls_every else advice,
                prepared=self.page.find(r'"prepared" value="([^"]*)'),
            )
        else:
            reply = self.post(f"{self.table}next/", version=self.version)
        if reply.status == 200:
            self.page = reply
        return reply

    def stored_version(self):
        return int(self.get(self.table).find(r'"version" value="(\d+)'))
