"""A browser of the console, for tests."""

from fastapi.testclient import TestClient
from lxml import html

HOME = "http://127.0.0.1:8000"
MARKUP = "<img src=x onerror=alert(1)>"


class Console(TestClient):
    def page(self, path=""):
        return html.fromstring(self.get(f"/console/{path}").raise_for_status().text)

    def act(self, path, expect=200, **fields):
        reply = self.post(f"/console/{path}", data=fields, headers={"Origin": HOME})
        assert reply.status_code == expect, reply.text
        return words(html.fromstring(reply.text).find(".//main"))

    def click(self, holder, label):
        """Sends what a browser would for the first button of that name."""
        [button, *_] = holder.xpath(".//button[starts-with(., $label)]", label=label)
        form = next(button.iterancestors("form"))
        fields = dict(form.form_values()) | ({button.get("name"): button.get("value")} if button.get("name") else {})
        reply = self.post(button.get("formaction", form.action), data=fields, headers={"Origin": HOME})
        return words(html.fromstring(reply.raise_for_status().text).find(".//main"))

    def step(self, name):
        """Whether its button is enabled, and what it says, but for the time and the link."""
        form = self.page("letters/" if name == "retry" else "").get_element_by_id(name)
        for part in form.xpath(".//time | .//a[@id]"):
            part.drop_tree()
        return form.find("button").get("disabled") is None, words(form.find("div"))

    def part(self, name):
        return words(self.page().get_element_by_id(name))


def words(element):
    return " ".join(" ".join(element.itertext()).split())
