import asyncio

import pytest
from django.core.handlers.asgi import ASGIHandler

from config.asgi import refusing_huge_requests


@pytest.mark.parametrize(("headers", "chunks_read"), [([], 4), ([(b"content-length", b"5000")], 0)])
def test_a_body_is_refused_at_the_limit_whether_or_not_it_states_its_length(headers, chunks_read):
    read, sent = [], []

    async def receive():
        read.append({"type": "http.request", "body": b"x" * 100, "more_body": len(read) < 49})
        return read[-1]

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/sign-in/", "headers": headers}
    asyncio.run(refusing_huge_requests(ASGIHandler(), longest=300)(scope, receive, send))
    assert (len(read), sent[0]["status"], b"up to 250 MB" in sent[1]["body"]) == (chunks_read, 413, True)
