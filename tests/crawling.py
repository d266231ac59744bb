"""Fetches everything that the URLconf offers, so that a new address is covered unasked."""

import re
from itertools import product

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

from tests.downloads import pieces_of

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def addresses(values, queries):
    """`values` lists what to try for each named part of an address. Any other part gets a 1.

    An address of a whole campaign is also tried with each of the `queries`.
    """
    for _view, pattern, *_names in extract_views_from_urlpatterns(get_resolver().url_patterns):
        route = simplify_regex(pattern)
        names = PARAMETER.findall(route)
        for parts in product(*(values.get(name, [1]) for name in names)):
            address = PARAMETER.sub("{}", route).format(*parts)
            yield address
            if names == ["campaign_id"]:
                yield from (f"{address}?{query}" for query in queries)


def crawl(client, addresses, headers=None):
    """Every reply by address: its status, where it leads and its body."""
    pages = {}
    for address in addresses:
        response = client.get(address, headers=headers)
        body = b"".join(pieces_of(response)) if response.streaming else response.content
        where = response.get("Location", "")
        pages[address] = f"{response.status_code} {where}\n{body.decode(errors='replace')}"
    return pages
