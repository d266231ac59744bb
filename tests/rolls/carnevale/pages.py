"""A page's form as a browser would send it."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.sent[self.select] = [attrs["value"]]
        elif tag == "input":
            is_a_tick = attrs["type"] in ("checkbox", "radio")
            if "checked" in attrs or not is_a_tick:
                value = attrs.get("value", "on" if is_a_tick else "")
                self.sent.setdefault(attrs["name"], []).append(value)


def sent_by(html):
    fields = _Fields()
    fields.feed(html)
    return fields.sent
