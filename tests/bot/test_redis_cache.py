import time

import pytest

from wordbridge import Wordbridge
from wordbridge.lexicon.vectors import Vectors
from wordbridge_bot.redis_cache import RedisCache


def answers(engines, cache=None):
    connector = Wordbridge(engines.data.root, cache=cache).connector()
    return [
        connector.connect("flame", "caring", method=method) for method in ("best", "intersection", "addition")
    ]


def test_another_process_is_served_from_redis(engines, redis_server, monkeypatch):
    first = answers(engines, RedisCache(redis_server.url))
    keys = redis_server.client.keys()
    assert len(keys) == 4
    assert all(engines.lexicon.vectors.version.encode() in k and redis_server.client.ttl(k) > 0 for k in keys)
    monkeypatch.delattr(Vectors, "nearest")
    assert answers(engines, RedisCache(redis_server.url)) == first


@pytest.mark.parametrize("rubbish", ["text", "cut", "swapped", "list"])
def test_rubbish_is_ignored_and_mended(engines, redis_server, rubbish):
    right, client = answers(engines, RedisCache(redis_server.url)), redis_server.client
    stored = {key: client.get(key) for key in client.keys()}  # noqa: SIM118 (not a dict)
    for place, (key, value) in enumerate(stored.items()):
        client.delete(key)
        if rubbish == "list":
            client.rpush(key, value)
        else:
            client.set(
                key, {"text": b"x", "cut": value[:-4], "swapped": [*stored.values()][place - 1]}[rubbish]
            )
    assert answers(engines, RedisCache(redis_server.url)) == right
    assert {key: client.get(key) for key in stored} == stored


@pytest.mark.parametrize(("fail", "recover"), [("freeze", "thaw"), ("kill", "start")])
def test_caching_resumes_after_an_outage(engines, redis_server, fail, recover):
    cache = RedisCache(redis_server.url, rest_seconds=0.2)
    cache.set("before", b"1")
    getattr(redis_server, fail)()
    assert answers(engines, cache) == answers(engines)
    getattr(redis_server, recover)()
    time.sleep(0.25)
    cache.set("after", b"2")
    assert RedisCache(redis_server.url).get("after") == b"2"


def test_a_hung_redis_is_asked_only_once(redis_server, caplog):
    cache = RedisCache(redis_server.url, rest_seconds=600)
    redis_server.freeze()
    assert [cache.get(str(number)) for number in range(50)] == [None] * 50
    assert len(caplog.records) == 1
