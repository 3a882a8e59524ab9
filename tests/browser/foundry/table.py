"""The stand-in for Foundry, as its users work it."""

import html
import json
import re
from pathlib import Path

MODULE = Path(__file__).parents[3] / "examples" / "foundry"


def lines(message):
    return [html.unescape(line) for line in re.findall("<li>(.*?)</li>", message["content"])]


class Table:
    def __init__(self, page):
        self.page = page
        self.read = page.evaluate

    @property
    def messages(self):
        return self.read("world.messages")

    @property
    def state(self):
        return json.loads(self.read("world.combat.flags.regelverk.state"))

    def errors(self, user="ann"):
        return self.read(f"users.{user}.errors")

    def set_mode(self, user, mode):
        self.read(f"users.{user}.mode = '{mode}'")

    def answered(self, act):
        """Does it, and waits for a message or an error."""
        output = "world.messages.length + world.clients.flatMap((each) => each.errors).length"
        before = self.read(output)
        act()
        self.page.wait_for_function(f"{output} > {before}", polling=10)

    def type(self, line):
        self.answered(lambda: self.read("(line) => users.ann.type(line)", line))

    def macro(self, script, user="ann"):
        actor = "game.combat.turns[0]?.actor"
        return self.page.frame(user).evaluate(f"async () => {{ const actor = {actor}; {script} }}")

    def roll(self, route, body):
        return self.macro(f"return game.modules.get('regelverk').api.roll(...{json.dumps([route, body])})")

    def panel(self, user):
        return self.page.frame(user).locator(".regelverk-panel")

    def buttons(self, user):
        return self.panel(user).locator("button").all_text_contents()

    def press(self, user, label):
        """Presses the first button that begins so."""
        button = self.panel(user).locator("button", has_text=re.compile(f"^{re.escape(label)}")).first
        self.answered(button.click)
        self.settle()

    def settle(self):
        """Waits for all that the game master's browser has in hand, by putting a refused call last in its queue."""
        self.macro("await game.modules.get('regelverk').api.intervene(null, []); parent.users.gm.errors.pop()", "gm")
