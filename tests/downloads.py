from asgiref.sync import async_to_sync


@async_to_sync
async def pieces_of(response):
    assert response.status_code == 200
    assert response.is_async, "Django buffers any other stream whole"
    return [piece async for piece in response.streaming_content]


def download(person, route, **query):
    return b"".join(pieces_of(person.get(route, **query))).decode("utf-8-sig")
