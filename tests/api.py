"""A script that calls the JSON API."""

import json

from django.test import Client

from campaigns.services.tokens import create_token


class Bot:
    """With a person, it holds their token and its paths start at their campaign."""

    def __init__(self, person=None):
        self.root, headers = "/api/v1/", {}
        if person:
            self.root += f"campaigns/{person.campaign.pk}/"
            headers["Authorization"] = f"Bearer {create_token(user=person.user, name='bot')}"
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get((self.root + path).rstrip("/"), query)

    def reads(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def post(self, path, body, headers=None):
        sent = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.post(self.root + path, sent, "application/json", headers=headers)

    def rolls(self, command, **body):
        response = self.post("rolls", {"command": command, **body})
        assert response.status_code == 201, response.content
        return response.json()


def blamed(response):
    """The path of the first field that a 422 names."""
    assert response.status_code == 422, response.content
    return response.json()["detail"][0]["loc"]
