from ipaddress import ip_address, ip_network

import pytest

from regelverk.api.guards import RateLimit, client_address
from tests.support.servers import Service

CHECK = {"skill": 50}


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def test_with_keys_set_only_probes_and_pages_are_open(tmp_path):
    with Service(tmp_path, api_keys="first, second") as service, service.client() as http:
        for headers in (bearer("first"), bearer("second"), {"authorization": "bearer first"}):
            assert http.post("/brp/check", json=CHECK, headers=headers).status_code == 200
        for headers in ({}, bearer("firs"), bearer("first,second"), {"authorization": "Basic first"}):
            response = http.post("/brp/check", json=CHECK, headers=headers)
            assert (response.status_code, response.json()["code"]) == (401, "unauthorized")
            assert response.headers["www-authenticate"] == 'Bearer realm="regelverk"'
            assert response.headers["access-control-allow-origin"] == "*"
        for path in ("/rules", "/metrics", "/sessions/some/log"):
            assert http.get(path).status_code == 401
        for path in ("/healthz", "/readyz", "/openapi.json"):
            assert http.get(path).status_code == 200
        assert http.options("/brp/check", headers={"access-control-request-method": "POST"}).is_success


def test_the_rate_limit_holds_for_each_client_across_workers(tmp_path):
    def statuses(headers):
        return [http.post("/brp/check", json=CHECK, headers=headers | {"connection": "close"}) for _ in range(10)]

    with Service(tmp_path, workers=2, rate_limit=0.01, api_keys="a,b") as service, service.client() as http:
        first, *rest = statuses(bearer("a"))
        assert first.status_code == 200
        for response in rest:
            assert (response.status_code, response.json()["code"]) == (429, "rate_limited")
            assert 1 <= int(response.headers["retry-after"]) <= 100
            assert "Retry-After" in response.headers["access-control-expose-headers"]
        assert statuses(bearer("b"))[0].status_code == 200
        assert [response.status_code for response in statuses(bearer("guess"))] == [401] + [429] * 9
        assert http.get("/healthz").status_code == 200
        assert http.get("/metrics", headers=bearer("a")).status_code == 200


def test_a_client_may_send_a_second_s_worth_at_once_and_then_keeps_to_the_rate():
    limit = RateLimit(10)
    assert [limit.wait(b"one", 1000.0) for _ in range(10)] == [0] * 10
    assert limit.wait(b"one", 1000.0) == pytest.approx(0.1)
    assert limit.wait(b"two", 1000.0) == 0
    assert limit.wait(b"one", 1000.1) == 0
    assert limit.wait(b"one", 1000.15) == pytest.approx(0.05)
    assert sum(limit.wait(b"one", 2000.0) == 0 for _ in range(50)) == 10


@pytest.mark.parametrize(
    ("peer", "forwarded", "trusted", "client"),
    [
        ("192.0.2.1", ["192.0.2.9"], [], "192.0.2.1"),
        ("192.0.2.1", ["192.0.2.9"], ["127.0.0.0/8"], "192.0.2.1"),
        ("127.0.0.1", ["192.0.2.8, 192.0.2.9"], ["127.0.0.0/8"], "192.0.2.9"),
        ("127.0.0.1", ["192.0.2.8, 192.0.2.9:5000", "127.0.0.2"], ["127.0.0.0/8"], "192.0.2.9"),
        ("::ffff:127.0.0.1", ["[2001:db8::1]:5000"], ["127.0.0.0/8"], "2001:db8::2"),
        ("127.0.0.1", [], ["127.0.0.0/8"], "127.0.0.1"),
        ("127.0.0.1", ["192.0.2.8, unknown"], ["127.0.0.0/8"], "127.0.0.1"),
    ],
)
def test_forwarded_addresses_count_only_from_trusted_proxies(peer, forwarded, trusted, client):
    scope = {"client": (peer, 1), "headers": [(b"x-forwarded-for", value.encode()) for value in forwarded]}
    assert client_address(scope, tuple(map(ip_network, trusted))) == ip_address(client).packed[:8]
