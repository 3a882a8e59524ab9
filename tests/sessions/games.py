"""A session as a client sees it, and the contract's chain worked out with an independent RFC 8785 library."""

from hashlib import sha256

import rfc8785

D6 = {"route": "/dice/roll", "body": {"notation": "d6"}}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def code(response):
    assert response.headers["content-type"] == "application/problem+json", response.text
    return response.status_code, response.json()["code"]


def commitment_to(seed):
    return sha256(b"regelverk-commitment\n" + seed.encode()).hexdigest()


def hash_of(entry, previous):
    covered = {name: value for name, value in entry.items() if name != "hash"}
    covered["reply"] = {name: value for name, value in entry["reply"].items() if name != "rng"}
    return sha256(previous.encode() + rfc8785.dumps(covered)).hexdigest()


def seal_of(unsealed):
    covered = {name: unsealed[name] for name in ("route", "request", "status")}
    covered["reply"] = {name: value for name, value in unsealed["reply"].items() if name != "rng"}
    return sha256(f"regelverk-seal\n{unsealed['nonce']}\n".encode() + rfc8785.dumps(covered)).hexdigest()


class Game:
    def __init__(self, http, opened=None, **settings):
        self.http = http
        self.opened = opened or ok(http.post("/sessions", json=settings), 201)
        self.id = self.opened["id"]
        self.path = f"/sessions/{self.id}"
        self.owner = {"X-Owner-Token": self.opened["owner_token"]}

    def through(self, http):
        return Game(http, self.opened)

    def post(self, route, body, key=None, params=None, headers=None, **rng):
        headers = (headers or {}) | ({} if key is None else {"Idempotency-Key": key})
        return self.http.post(route, json=body | {"rng": {"session": self.id} | rng}, headers=headers, params=params)

    def roll(self, notation="3d1000", **options):
        return self.post("/dice/roll", {"notation": notation}, **options)

    def batch(self, requests, **options):
        return self.post("/batch", {"requests": requests}, **options)

    def state(self):
        return ok(self.http.get(self.path))

    def reveal(self):
        return ok(self.http.post(f"{self.path}/reveal", headers=self.owner))

    def delete(self):
        return self.http.delete(self.path, headers=self.owner)

    def unseal(self, **body):
        return self.http.post(f"{self.path}/unseal", json=body, headers=self.owner)

    def page(self, headers=None, **params):
        return ok(self.http.get(f"{self.path}/log", params=params, headers=headers))

    def proof(self, headers=None):
        """Reveal the session, and give the body for `/verify` of its first page."""
        session, page = self.reveal(), self.page(headers)
        del page["next"]
        return {name: session[name] for name in ("seed", "commitment", "head")} | page

    def pages(self, **params):
        start = 0
        while start is not None:
            page = self.page(start=start, **params)
            yield page["entries"]
            start = page["next"]

    def log(self):
        return [entry for page in self.pages() for entry in page]

    def verified_log(self):
        """Reveal the session, and have `/verify` prove its log page by page."""
        session, previous, log = self.reveal(), None, []
        proof = {"seed": session["seed"], "commitment": self.opened["commitment"], "head": session["head"]}
        for entries in self.pages():
            verdict = ok(self.http.post("/verify", json=proof | {"entries": entries, "previous": previous}))
            assert verdict["valid"], verdict
            previous, log = verdict["head"], log + entries
        assert verdict["complete"]
        assert [entry["index"] for entry in log] == list(range(session["next_index"]))
        return log
